#include "LOD/ZombieLODApplier.h"

#include "Components/CapsuleComponent.h"
#include "Components/SkeletalMeshComponent.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"

void FZombieLODApplier::Apply(AActor& Zombie, const ZoptZombieStatus& Status)
{
	const ACharacter* Character = Cast<ACharacter>(&Zombie);
	if (Character && (Status.changed & ZoptStatusFields_MOVEMENT))
	{
		ApplyMovement(*Character, Status);
	}
	if (Status.changed & ZoptStatusFields_SAVINGS)
	{
		ApplyMeshSavings(Zombie, Status.savings);
		if (Character)
		{
			ApplyCharacterSavings(*Character, Status.savings);
		}
	}
	if (Status.changed & ZoptStatusFields_GRADE)
	{
		ApplyRate(Zombie, true, Status.rate_hz);
	}
}

void FZombieLODApplier::Restore(AActor& Zombie)
{
	ZoptZombieStatus AsDesigned{};
	AsDesigned.changed = ZoptStatusFields_MOVEMENT | ZoptStatusFields_SAVINGS;
	Apply(Zombie, AsDesigned);
	ApplyRate(Zombie, false, 0.0f);
}

void FZombieLODApplier::ApplyMovement(const ACharacter& Zombie, const ZoptZombieStatus& Status)
{
	UCharacterMovementComponent* Movement = Zombie.GetCharacterMovement();
	if (!Movement)
	{
		return;
	}
	const int32 MostIterations = Status.max_movement_iterations > 0 ? static_cast<int32>(Status.max_movement_iterations) : MAX_int32;
	MovementIterations.Apply(
		Movement->MaxSimulationIterations, [=](int32 Own) { return FMath::Min(Own, MostIterations); },
		[=](int32 Value) { Movement->MaxSimulationIterations = Value; });
	// Setting the interval alone would let a zombie that starts an attack sleep out its old one.
	MovementIntervalSeconds.Apply(
		Movement->GetComponentTickInterval(), [&](float Own) { return FMath::Max(Own, Status.movement_interval_s); },
		[=](float Value) { Movement->SetComponentTickIntervalAndCooldown(Value); });
}

void FZombieLODApplier::ApplyMeshSavings(const AActor& Zombie, ZoptSavings Savings)
{
	const ACharacter* Character = Cast<ACharacter>(&Zombie);
	USkeletalMeshComponent* Mesh = Character ? Character->GetMesh() : Zombie.FindComponentByClass<USkeletalMeshComponent>();
	if (!Mesh)
	{
		return;
	}
	MeshVisible.Force((Savings & ZoptSavings_MESH) != 0, false, Mesh->GetVisibleFlag(), [=](bool bValue) { Mesh->SetVisibility(bValue); });
	CastsShadow.Force((Savings & ZoptSavings_SHADOW) != 0, false, Mesh->CastShadow != 0, [=](bool bValue) { Mesh->SetCastShadow(bValue); });
	SkipsBonePhysics.Force((Savings & ZoptSavings_BONE_PHYSICS) != 0, true,
		Mesh->KinematicBonesUpdateType == EKinematicBonesUpdateToPhysics::SkipAllBones,
		[=](bool bValue)
		{
			Mesh->KinematicBonesUpdateType =
				bValue ? EKinematicBonesUpdateToPhysics::SkipAllBones : EKinematicBonesUpdateToPhysics::SkipSimulatingBones;
		});
}

void FZombieLODApplier::ApplyCharacterSavings(const ACharacter& Zombie, ZoptSavings Savings)
{
	if (UCapsuleComponent* Capsule = Zombie.GetCapsuleComponent())
	{
		RaisesHitEvents.Force((Savings & ZoptSavings_HIT_EVENTS) != 0, false, Capsule->BodyInstance.bNotifyRigidBodyCollision != 0,
			[=](bool bValue) { Capsule->SetNotifyRigidBodyCollision(bValue); });
	}
	// Only a client smooths, and it reads this copy of the movement component's setting.
	const UCharacterMovementComponent* Movement = Zombie.GetCharacterMovement();
	if (Movement && Zombie.GetLocalRole() == ROLE_SimulatedProxy)
	{
		float& SmoothingSeconds = Movement->GetPredictionData_Client_Character()->SmoothNetUpdateRotationTime;
		RotationSmoothingSeconds.Force(
			(Savings & ZoptSavings_ROTATION_SMOOTHING) != 0, 0.0f, SmoothingSeconds, [&](float Value) { SmoothingSeconds = Value; });
	}
}

void FZombieLODApplier::ApplyRate(AActor& Zombie, bool bIsGraded, float RateHz)
{
	// The engine divides by the frequency, so the core's 0 for every frame needs a number.
	constexpr float EveryFrameHz = 1000.0f;
	if (!Zombie.IsNetMode(NM_Client))
	{
		UpdateFrequencyHz.Force(bIsGraded, RateHz > 0.0f ? RateHz : EveryFrameHz, Zombie.GetNetUpdateFrequency(),
			[&](float Value) { Zombie.SetNetUpdateFrequency(Value); });
	}
}
