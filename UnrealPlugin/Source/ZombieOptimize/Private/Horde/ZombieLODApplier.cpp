#include "Horde/ZombieLODApplier.h"

#include "Components/CapsuleComponent.h"
#include "Components/SkeletalMeshComponent.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "Horde/ZombieMesh.h"

void FZombieLODApplier::Apply(AActor& Zombie, const ZoptZombieStatus& Status)
{
	const ACharacter* Character = Cast<ACharacter>(&Zombie);
	if (Character && Character->GetCharacterMovement() && (Status.changed & ZoptStatusFields_MOVEMENT))
	{
		MovementLOD.Apply(*Character->GetCharacterMovement(), Status.max_movement_iterations, Status.movement_interval_s);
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

void FZombieLODApplier::Apply(AActor& Corpse, const ZoptCorpseStatus& Status)
{
	const ACharacter* Character = Cast<ACharacter>(&Corpse);
	if (UCharacterMovementComponent* Movement = Character ? Character->GetCharacterMovement() : nullptr)
	{
		Status.movement_interval_s > 0.0f ? MovementLOD.Apply(*Movement, 0, Status.movement_interval_s) : MovementLOD.Restore(*Movement);
	}
	ApplyMeshSavings(Corpse, Status.savings);
	ApplyRate(Corpse, true, Status.rate_hz);
}

void FZombieLODApplier::Restore(AActor& Zombie)
{
	if (const ACharacter* Character = Cast<ACharacter>(&Zombie); Character && Character->GetCharacterMovement())
	{
		MovementLOD.Restore(*Character->GetCharacterMovement());
	}
	ZoptZombieStatus AsDesigned{};
	AsDesigned.changed = ZoptStatusFields_SAVINGS;
	Apply(Zombie, AsDesigned);
	ApplyRate(Zombie, false, 0.0f);
}

void FZombieLODApplier::ApplyMeshSavings(const AActor& Zombie, ZoptSavings Savings)
{
	USkeletalMeshComponent* Mesh = FindZombieMesh(Zombie);
	if (!Mesh)
	{
		return;
	}
	// A replicated mesh's visibility goes to every client, whatever they look at.
	const bool bHides = (Savings & ZoptSavings_MESH) != 0 && !(Mesh->GetIsReplicated() && !Zombie.IsNetMode(NM_Standalone));
	MeshVisible.Force(bHides, false, Mesh->GetVisibleFlag(), [=](bool bValue) { Mesh->SetVisibility(bValue); });
	CastsShadow.Force((Savings & ZoptSavings_SHADOW) != 0, false, Mesh->CastShadow != 0, [=](bool bValue) { Mesh->SetCastShadow(bValue); });

	CarryHitboxes(Zombie);
	const bool bSkips = (Savings & ZoptSavings_BONE_PHYSICS) != 0;
	SkipsBonePhysics.Force(bSkips, true, Mesh->KinematicBonesUpdateType == EKinematicBonesUpdateToPhysics::SkipAllBones,
		[=](bool bValue)
		{
			Mesh->KinematicBonesUpdateType =
				bValue ? EKinematicBonesUpdateToPhysics::SkipAllBones : EKinematicBonesUpdateToPhysics::SkipSimulatingBones;
		});
	HitboxLocation = bSkips && !SkipsBonePhysics.GetDesigners() ? TOptional<FVector>(Mesh->GetComponentLocation()) : TOptional<FVector>();
}

void FZombieLODApplier::CarryHitboxes(const AActor& Zombie)
{
	USkeletalMeshComponent* Mesh = HitboxLocation.IsSet() ? FindZombieMesh(Zombie) : nullptr;
	// Teleporting a ragdoll's bodies would snap it back to the animation's pose.
	if (!Mesh || Mesh->GetComponentLocation() == HitboxLocation.GetValue() || Mesh->IsAnySimulatingPhysics())
	{
		return;
	}
	HitboxLocation = Mesh->GetComponentLocation();
	const TEnumAsByte<EKinematicBonesUpdateToPhysics::Type> UpdateType = Mesh->KinematicBonesUpdateType;
	Mesh->KinematicBonesUpdateType = EKinematicBonesUpdateToPhysics::SkipSimulatingBones;
	Mesh->UpdateKinematicBonesToAnim(
		Mesh->GetComponentSpaceTransforms(), ETeleportType::TeleportPhysics, false, EAllowKinematicDeferral::DisallowDeferral);
	Mesh->KinematicBonesUpdateType = UpdateType;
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

void FZombieLODApplier::LimitRate(AActor& Zombie, float NewLimitHz)
{
	LimitHz = NewLimitHz;
	if (GradeRateHz.IsSet())
	{
		ApplyRate(Zombie, true, GradeRateHz.GetValue());
	}
}

void FZombieLODApplier::ApplyRate(AActor& Zombie, bool bIsGraded, float RateHz)
{
	// The engine divides by the frequency, so the core's 0 for every frame needs a number.
	constexpr float EveryFrameHz = 1000.0f;
	GradeRateHz = bIsGraded ? TOptional<float>(RateHz) : TOptional<float>();
	if (!Zombie.IsNetMode(NM_Client))
	{
		const float GradedHz = RateHz > 0.0f ? RateHz : EveryFrameHz;
		UpdateFrequencyHz.Force(bIsGraded, LimitHz > 0.0f ? FMath::Min(GradedHz, LimitHz) : GradedHz, Zombie.GetNetUpdateFrequency(),
			[&](float Value) { Zombie.SetNetUpdateFrequency(Value); });
	}
}
