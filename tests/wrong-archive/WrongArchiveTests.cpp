#include "Crowd/ZombieCrowdKind.h"
#include "Crowd/ZombieCrowdSubsystem.h"
#include "StandInSession.h"
#include "StandInTest.h"
#include "ZombieOptimizeCharacter.h"

/** The linker sends the plugin's calls of zopt_abi_version here. No archive has this version. */
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" uint32 __wrap_zopt_abi_version()
{
	return 9999;
}

TEST(AnArchiveOfAnotherVersionIsRefusedAndTheGameGoesOn)
{
	EXPECT_EQ(StandInTest::CountLogLines(TEXT("Error: The linked archive has interface 9999")), 1);

	StandInTest::AddConfig(TEXT("[/Script/ZombieOptimize.ZombieOptimizeSettings]\nbEnableReplicationGraph=True\nbStreamEnabled=True"));
	FStandInSession Session;
	const FStandInClient& Client = Session.Join();
	const AZombieOptimizeCharacter* Zombie = Session.Spawn<AZombieOptimizeCharacter>({1000, 0, 0});
	EXPECT(Session.GetWorld()
			->GetSubsystem<UZombieCrowdSubsystem>()
			->SpawnWave(GetMutableDefault<UZombieCrowdKind>(), 9, {0, 0, 0})
			.IsEmpty());
	Session.Tick(30);
	EXPECT(Client.Find(Zombie));
	EXPECT(StandInTest::FindLogLine(TEXT("with the wrong archive")).Contains(TEXT("LODs are off")));
}
