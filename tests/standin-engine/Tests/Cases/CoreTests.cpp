#include "Engine/Engine.h"
#include "GameFramework/WorldSettings.h"
#include "Misc/AutomationTest.h"
#include "SampleTypes.h"
#include "StandInSession.h"
#include "StandInTest.h"

TEST(MapsAndSortingAgreeWithCounting)
{
	TMap<int32, int32> Map;
	int32 Counts[200] = {};
	for (int32 Step = 0; Step < 5000; ++Step)
	{
		const int32 Key = FMath::RandRange(0, 199);
		if (Step % 3 == 0)
		{
			EXPECT_EQ(Map.Remove(Key), std::exchange(Counts[Key], 0) > 0);
		}
		else
		{
			EXPECT_EQ(++Map.FindOrAdd(Key), ++Counts[Key]);
		}
	}
	TArray<int32> Values;
	Map.GenerateValueArray(Values);
	Values.Sort();
	for (int32 Index = 1; Index < Values.Num(); ++Index)
	{
		EXPECT(Values[Index - 1] <= Values[Index]);
	}
}

TEST(TextSurvivesUtf8AndFormatting)
{
	const FString Text = TEXT("a\u00e9\u20ac\U0001F9DF");
	EXPECT_EQ(FTCHARToUTF8(*Text).Length(), 10);
	EXPECT(Text.Equals(UTF8_TO_TCHAR(TCHAR_TO_UTF8(*Text))));
	EXPECT(FString::Printf(TEXT("%-3s|%.1f%%|%lld"), TEXT("a"), 1.25f + 1, 1ll << 40) == TEXT("a  |2.2%|1099511627776"));
}

TEST(CollectionComesAfterDestructionAndReusesTheAddress)
{
	FStandInSession Session;
	ASampleWalker* Holder = Session.Spawn<ASampleWalker>();
	ASampleWalker* Dead = Session.Spawn<ASampleWalker>();
	Holder->Target = Dead;
	const TWeakObjectPtr<AActor> Weak = Dead;
	const TObjectKey<AActor> Key = Dead;
	Dead->Destroy();
	EXPECT(Holder->Target == Dead && !IsValid(Dead) && !Weak.IsValid());
	StandInTest::CollectGarbage();
	EXPECT(!Holder->Target);
	const ASampleWalker* Next = Session.Spawn<ASampleWalker>();
	EXPECT(Next == Dead && !Weak.IsValid() && Key != TObjectKey<AActor>(Next));
}

TEST(SettingsLoadFromIniAndBlueprintsLoadLate)
{
	StandInTest::DeclareBlueprint(
		"/Game/Big.Big_C", ASampleWalker::StaticClass(), [](UObject& Object) { CastChecked<ASampleWalker>(&Object)->Health = 500; });
	StandInTest::AddConfig("[/Script/Sample.SampleSettings]\nRateHz=2.5\n+Rules=(Class=\"/Game/Big.Big_C\",Route=Always)");
	const USampleSettings& Settings = *GetDefault<USampleSettings>();
	EXPECT_EQ(Settings.RateHz, 2.5);
	REQUIRE(Settings.Rules.Num() == 1);
	EXPECT(Settings.Rules[0].Route == ESampleRoute::Always && !Settings.Rules[0].Class.Get());
	FStandInSession Session;
	EXPECT_EQ(Session.Spawn<ASampleWalker>(FVector::ZeroVector, Settings.Rules[0].Class.LoadSynchronous())->Health, 500);
}

TEST(AFrameRunsTimersThenSubsystemsThenCameras)
{
	FStandInSession Session({.NetMode = NM_Standalone});
	TArray<FString> Order;
	FTimerHandle Timer;
	const APlayerCameraManager* Camera = Session.GetHost()->PlayerCameraManager;
	Session.GetWorld()->GetTimerManager().SetTimer(Timer, FTimerDelegate::CreateLambda([&] { Order.Add("Timer"); }), 0.015f, true);
	Session.GetWorld()->GetSubsystem<USampleSubsystem>()->OnTick.AddLambda(
		[&] { Order.Add(FString::FromInt(int32(Camera->GetCameraLocation().X))); });
	Session.GetHost()->GetPawn()->SetActorLocation({7, 0, 0});
	Session.Tick();
	EXPECT(FString::Join(Order, TEXT(",")) == "Timer,Timer,0");
	EXPECT_EQ(Camera->GetCameraLocation().X, 7);
}

#if WITH_DEV_AUTOMATION_TESTS
IMPLEMENT_SIMPLE_AUTOMATION_TEST(
	FSampleWorldTest, "Sample.ABareWorldBeginsPlay", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)

bool FSampleWorldTest::RunTest(const FString& Parameters)
{
	UWorld* World = UWorld::CreateWorld(EWorldType::Game, false);
	GEngine->CreateNewWorldContext(EWorldType::Game).SetCurrentWorld(World);
	World->InitializeActorsForPlay(FURL());
	World->BeginPlay();
	const AActor* Actor = World->SpawnActor<ASampleWalker>();
	TestFalse(TEXT("Play has begun without a game mode"), Actor->HasActorBegunPlay());
	World->GetWorldSettings()->NotifyBeginPlay();
	TestTrue(TEXT("Play has begun"), Actor->HasActorBegunPlay());
	GEngine->DestroyWorldContext(World);
	World->DestroyWorld(false);
	return true;
}
#endif
