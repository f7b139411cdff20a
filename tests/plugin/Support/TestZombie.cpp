#include "Support/TestZombie.h"

#include "Net/UnrealNetwork.h"

ATestZombie::ATestZombie()
{
	LOD = CreateDefaultSubobject<UZombieLODComponent>(TEXT("LOD"));
}

void ATestZombie::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(ATestZombie, Wounds);
}

void ATestZombie::Groan_Implementation()
{
	++Groans;
}

void ATestZombie::Roar_Implementation()
{
	++Roars;
}

void ATestZombie::NoteLOD(EZombieOptimizeLOD NewLOD, EZombieOptimizeLOD OldLOD)
{
	LODChanges.Add(NewLOD);
	if (AfterLODChange)
	{
		AfterLODChange();
	}
}
