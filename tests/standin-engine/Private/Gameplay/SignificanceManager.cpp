#include "SignificanceManager.h"

#include "Gameplay/StandInWorldSystems.h"

#include <pthread.h>

USignificanceManager* USignificanceManager::Get(const UWorld* World)
{
	const UStandInWorldSystems* Systems = UStandInWorldSystems::Of(World);
	return Systems ? Systems->Significance.Get() : nullptr;
}

void USignificanceManager::RegisterObject(UObject* Object, FName Tag, FManagedObjectSignificanceFunction SignificanceFunction,
	EPostSignificanceType InPostSignificanceType, FManagedObjectPostSignificanceFunction InPostSignificanceFunction)
{
	if (ensureMsgf(!ManagedObjects.Contains(Object), TEXT("%s is registered twice"), *Object->GetName()))
	{
		FManagedObjectInfo& Info = ManagedObjects.Add(Object);
		Info.Object = Object;
		Info.Tag = Tag;
		Info.SignificanceFunction = MoveTemp(SignificanceFunction);
		Info.PostSignificanceFunction = MoveTemp(InPostSignificanceFunction);
		for (int32 Index = 0; Index < Viewpoints.Num(); ++Index)
		{
			Info.Significance = FMath::Max(Index == 0 ? -MAX_flt : Info.Significance, Info.SignificanceFunction(&Info, Viewpoints[Index]));
		}
	}
}

void USignificanceManager::UnregisterObject(UObject* Object)
{
	FManagedObjectInfo Info;
	if (ManagedObjects.RemoveAndCopyValue(Object, Info) && Info.PostSignificanceFunction)
	{
		Info.PostSignificanceFunction(&Info, Info.Significance, 1, true);
	}
}

void USignificanceManager::Update(TArrayView<const FTransform> InViewpoints)
{
	Viewpoints = TArray<FTransform>(InViewpoints.GetData(), InViewpoints.Num());
	TArray<float> OldValues;
	auto Evaluate = [&]
	{
		for (auto& [Object, Info] : ManagedObjects)
		{
			OldValues.Add(std::exchange(Info.Significance, Viewpoints.IsEmpty() ? 0 : -MAX_flt));
			for (const FTransform& Viewpoint : Viewpoints)
			{
				Info.Significance = FMath::Max(Info.Significance, Info.SignificanceFunction(&Info, Viewpoint));
			}
		}
	};
	const auto Run = [](void* Work) -> void*
	{
		(*static_cast<decltype(Evaluate)*>(Work))();
		return nullptr;
	};
	pthread_t Worker;
	verify(pthread_create(&Worker, nullptr, Run, &Evaluate) == 0);
	pthread_join(Worker, nullptr);
	int32 Index = 0;
	for (auto& [Object, Info] : ManagedObjects)
	{
		if (const float OldValue = OldValues[Index++]; Info.PostSignificanceFunction)
		{
			Info.PostSignificanceFunction(&Info, OldValue, Info.Significance, false);
		}
	}
}

float USignificanceManager::GetSignificance(const UObject* Object) const
{
	const FManagedObjectInfo* Info = ManagedObjects.Find(Object);
	return Info ? Info->Significance : 0;
}
