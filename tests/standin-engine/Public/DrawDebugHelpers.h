#pragma once

#include "CoreMinimal.h"
#include "Math/Color.h"

#define ENABLE_DRAW_DEBUG (!UE_BUILD_SHIPPING)

class AActor;
class UWorld;

/** A dedicated server draws nothing. */
void DrawDebugString(const UWorld* InWorld, FVector const& TextLocation, const FString& Text, AActor* TestBaseActor = nullptr,
	FColor const& TextColor = FColor::White, float Duration = -1.0f, bool bDrawShadow = false, float FontScale = 1.0f);
