#include "RepGraph/ZombieGraphReasons.h"

#include "Diagnostics/ZombieEngineReasons.h"
#include "Engine/ActorChannel.h"
#include "Engine/NetConnection.h"
#include "Engine/NetDriver.h"
#include "ReplicationGraph.h"

namespace ZombieGraphReasons
{
static FString ExplainGraph(const UReplicationGraph& Graph, AActor& Actor, UNetConnection& Connection)
{
	UNetReplicationGraphConnection* Manager = Graph.FindConnectionManager(&Connection);
	const FConnectionReplicationActorInfo* Info = Manager ? Manager->ActorInfoMap.Find(&Actor) : nullptr;
	if (Info && Info->bDormantOnConnection)
	{
		return TEXT("Not sent: it is dormant, and the client is up to date until the next flush.");
	}
	if (!Info || !Info->Channel || Info->Channel->Closing)
	{
		return ZombieEngineReasons::DescribeAbsence(Actor, Connection);
	}
	// The graph's frame number rises after each pass.
	const uint32 LastFrame = Graph.GetReplicationGraphFrame() - 1;
	if (Info->LastRepFrameNum >= LastFrame)
	{
		return TEXT("Sent: it went in the last frame.");
	}
	if (Info->NextReplicationFrameNum > LastFrame)
	{
		return FString::Printf(
			TEXT("Not sent: it is not due, as it goes every %d frames. The client has it."), Info->ReplicationPeriodFrame);
	}
	return TEXT("Not sent: it is due, so either no node listed it or the link was full. The client has it.");
}

FString Explain(AActor& Actor, UNetConnection& Connection)
{
	return ZombieEngineReasons::Explain(Actor, Connection,
		[&]() -> FString
		{
			const UReplicationGraph* Graph = Connection.Driver->GetReplicationDriver<UReplicationGraph>();
			return Graph
				? ExplainGraph(*Graph, Actor, Connection) + TEXT(" The core does not have this actor, so it is up to the engine's nodes.")
				: FString(TEXT("The game's own replication driver decides for this actor, and the plugin cannot see why."));
		});
}
}
