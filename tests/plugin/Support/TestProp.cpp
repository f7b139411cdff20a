#include "Support/TestProp.h"

#include "Net/UnrealNetwork.h"

ATestProp::ATestProp()
{
	bReplicates = true;
	SetReplicatingMovement(true);
	RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));
}

void ATestProp::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(ATestProp, Value);
	DOREPLIFETIME_WITH_PARAMS(ATestProp, Loadout, FDoRepLifetimeParams{.bStandInIsDeltaSerialized = true});
}

bool ATestProp::IsNetRelevantFor(const AActor* RealViewer, const AActor* ViewTarget, const FVector& SrcLocation) const
{
	return RealViewer == Friend || (RealViewer != Foe && Super::IsNetRelevantFor(RealViewer, ViewTarget, SrcLocation));
}

bool ATestProp::GetNetDormancy(const FVector& ViewPos, const FVector& ViewDir, AActor* Viewer, AActor* ViewTarget, UActorChannel* InChannel,
	float Time, bool bLowBandwidth)
{
	return Viewer == Favourite;
}

void ATestProp::PreReplication(IRepChangedPropertyTracker& ChangedPropertyTracker)
{
	Super::PreReplication(ChangedPropertyTracker);
	if (BeforeSend)
	{
		BeforeSend();
	}
}

void ATestProp::BeginPlay()
{
	Super::BeginPlay();
	if (OnBeginPlay && HasAuthority())
	{
		OnBeginPlay(*this);
	}
}

void ATestProp::Bang_Implementation()
{
	++CallsHeard;
}

void ATestProp::Whisper_Implementation()
{
	++CallsHeard;
}

void ATestProp::Play_Implementation(int32 Tune)
{
	Tunes.Add(Tune);
}

void ATestProp::Fizz_Implementation()
{
	++CallsHeard;
}
