#include "Walk/WalkScene.h"

FWalkScene::FWalkScene(const FStandInNavLevel& Level, const FString& Settings)
	: FCrowdScene(ECrowdSystem::DefaultDriver, Settings)
{
	Kind->bWalks = true;
	Kind->MinSpeedCmPerSecond = Kind->MaxSpeedCmPerSecond = SpeedCmPerSecond;
	StandInNavMesh::LayOut(World(), Level);
}

void FWalkScene::Run(double Seconds, const TFunction<void(const FZombieCrowdPose&)>& Visit)
{
	TArray<FZombieCrowdPose> Poses;
	for (int32 Frame = 0; Frame < FMath::RoundToInt32(Seconds * 30); ++Frame)
	{
		Session.Tick();
		Crowd().GetPoses(Poses);
		for (const FZombieCrowdPose& Pose : Poses)
		{
			const FVector* Last = LastLocations.Find(Pose.Zombie);
			StepsTooFast += Last && FVector::Dist2D(*Last, Pose.Location) > SpeedCmPerSecond / 30 + 0.1;
			StepsOffTheMesh += !StandInNavMesh::IsOnMesh(World(), Pose.Location - FVector(0, 0, HeightCm));
			LastLocations.Add(Pose.Zombie, Pose.Location);
			if (Visit)
			{
				Visit(Pose);
			}
		}
	}
}

double FWalkScene::FarthestCm(const FVector& Place) const
{
	TArray<FZombieCrowdPose> Poses;
	Crowd().GetPoses(Poses);
	double Farthest = Poses.IsEmpty() ? MAX_flt : 0;
	for (const FZombieCrowdPose& Pose : Poses)
	{
		Farthest = FMath::Max(Farthest, FVector::Dist(Pose.Location - FVector(0, 0, HeightCm), Place));
	}
	return Farthest;
}
