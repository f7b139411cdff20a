#pragma once

#include "Math/Transform.h"
#include "UObject/Object.h"
#include "SignificanceManager.generated.h"

UCLASS()
class USignificanceManager : public UObject
{
	GENERATED_BODY()

public:
	struct FManagedObjectInfo;
	using FManagedObjectSignificanceFunction = TFunction<float(FManagedObjectInfo*, const FTransform&)>;
	using FManagedObjectPostSignificanceFunction = TFunction<void(FManagedObjectInfo*, float, float, bool)>;
	enum class EPostSignificanceType : uint8
	{
		None,
		Concurrent,
		Sequential
	};
	struct FManagedObjectInfo
	{
		UObject* GetObject() const { return Object; }
		FName GetTag() const { return Tag; }
		float GetSignificance() const { return Significance; }

	private:
		UObject* Object = nullptr;
		FName Tag;
		float Significance = 1;
		FManagedObjectSignificanceFunction SignificanceFunction;
		FManagedObjectPostSignificanceFunction PostSignificanceFunction;
	};

	static USignificanceManager* Get(const UWorld* World);
	virtual void RegisterObject(UObject* Object, FName Tag, FManagedObjectSignificanceFunction SignificanceFunction,
		EPostSignificanceType InPostSignificanceType = EPostSignificanceType::None,
		FManagedObjectPostSignificanceFunction InPostSignificanceFunction = nullptr);
	virtual void UnregisterObject(UObject* Object);
	virtual void Update(TArrayView<const FTransform> InViewpoints);
	float GetSignificance(const UObject* Object) const;
	/** Those of the last update. */
	const TArray<FTransform>& GetViewpoints() const { return Viewpoints; }

private:
	TArray<FTransform> Viewpoints;
	TMap<const UObject*, FManagedObjectInfo> ManagedObjects;
};
