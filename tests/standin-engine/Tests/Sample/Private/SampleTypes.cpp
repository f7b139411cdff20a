#include "SampleTypes.h"

#include "Engine/NetDriver.h"
#include "Modules/ModuleManager.h"
#include "Net/UnrealNetwork.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(SampleTypes)

IMPLEMENT_MODULE(FDefaultModuleImpl, Sample)

void ASampleWalker::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(ASampleWalker, Health);
	DOREPLIFETIME(ASampleWalker, Target);
	DOREPLIFETIME_CONDITION(ASampleWalker, Secret, COND_OwnerOnly);
}

void ASampleWalker::BeginPlay()
{
	Super::BeginPlay();
	Events.Add(TEXT("BeginPlay"));
	const USampleGraph* Graph = GetNetDriver() ? GetNetDriver()->GetReplicationDriver<USampleGraph>() : nullptr;
	bWasInGraphAtBeginPlay = Graph && Graph->FindInfo(this);
}

void ASampleWalker::OnRep_Health(int32 OldHealth)
{
	Events.Add(FString::Printf(TEXT("Health %d to %d"), OldHealth, Health));
}

void ASampleWalker::Groan_Implementation(int32 Number)
{
	Events.Add(FString::Printf(TEXT("Groan %d"), Number));
}

void ASampleWalker::Roar_Implementation(const FString& Text)
{
	Events.Add(Text);
}

void ASampleWalker::Whisper_Implementation()
{
	Events.Add(TEXT("Whisper"));
}

bool ASampleWalker::Heal_Validate(int32 Amount)
{
	return Amount > 0;
}

void ASampleWalker::Heal_Implementation(int32 Amount)
{
	Health += Amount;
}

void USampleComponent::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(USampleComponent, Label);
}

void USampleGraph::InitGlobalGraphNodes()
{
	Node = CreateNewNode<UReplicationGraphNode_ActorList>();
	AddGlobalGraphNode(Node);
}

void USampleGraph::InitConnectionGraphNodes(UNetReplicationGraphConnection* ConnectionManager)
{
	Super::InitConnectionGraphNodes(ConnectionManager);
	AddConnectionGraphNode(CreateNewNode<UReplicationGraphNode_AlwaysRelevant_ForConnection>(), ConnectionManager);
}

void USampleGraph::RouteAddNetworkActorToNodes(const FNewReplicatedActorInfo& ActorInfo, FGlobalActorReplicationInfo& GlobalInfo)
{
	if (ActorInfo.Actor->bAlwaysRelevant)
	{
		List(ActorInfo.Actor);
	}
}

void USampleGraph::RouteRemoveNetworkActorToNodes(const FNewReplicatedActorInfo& ActorInfo)
{
	Unlist(ActorInfo.Actor);
}
