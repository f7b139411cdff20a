#include "Example/HordeScene.h"

#include <stdio.h>

static FStandInSessionSettings ConfigureHordeGame(int32 Zombies, const FString& Settings, ENetMode NetMode)
{
	char Ini[4096] = {};
	if (FILE* File = fopen(HORDE_GAME_INI, "r"); EXPECT(File))
	{
		EXPECT(fread(Ini, 1, sizeof(Ini) - 1, File) > 0);
		fclose(File);
	}
	StandInTest::AddConfig(Ini);
	StandInTest::AddConfig(FString::Printf(TEXT("[/Script/HordeGame.HordeGameMode]\nHordeSize=%d"), Zombies));
	Configure(Settings);
	return {.NetMode = NetMode, .GameModeClass = AHordeGameMode::StaticClass()};
}

FHordeScene::FHordeScene(int32 Zombies, int32 Players, const FString& Settings, const FStandInLinkSettings& Link, ENetMode NetMode)
	: Session(ConfigureHordeGame(Zombies, Settings, NetMode))
{
	for (int32 Index = 0; Index < Players; ++Index)
	{
		Clients.Add(
			&Session.Join({.Location = FRotator(0, 360.0 * Index / Players, 0).Vector() * 5000 + FVector(0, 0, 100), .Link = Link}));
	}
}

void FHordeScene::Play(int32 Frames)
{
	for (const int32 End = Frame + Frames; Frame < End; ++Frame)
	{
		for (int32 Index = 0; Index < Clients.Num(); ++Index)
		{
			const FRotator Heading(0, 47.0 * Index + Frame, 0);
			CastChecked<ACharacter>(Clients[Index]->GetPawn())->GetCharacterMovement()->Velocity = Heading.Vector() * 400;
			Clients[Index]->Look({0, Heading.Yaw + 40 * FMath::Sin(Frame / 20.0 + Index), 0});
		}
		Session.Tick();
	}
}
