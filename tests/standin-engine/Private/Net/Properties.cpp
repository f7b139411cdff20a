#include "Engine/NetSerialization.h"
#include "HAL/IConsoleManager.h"
#include "Net/Core/PushModel/PushModel.h"
#include "Net/UnrealNetwork.h"
#include "StandInNet.h"

static TAutoConsoleVariable<bool> CVarPushModel(
	TEXT("net.IsPushModelEnabled"), false, TEXT("Compares a push-based property only after it is marked."));

/** An actor or one of its components by id, or else an object that all worlds share. */
struct FStandInObjectId
{
	uint64 NetId = 0;
	FName ComponentName;
	FWeakObjectPtr Shared;
};

static UActorComponent* FindComponentNamed(const AActor& Actor, FName Name)
{
	for (UActorComponent* Component : Actor.OwnedComponents)
	{
		if (Component->GetFName() == Name)
		{
			return Component;
		}
	}
	return nullptr;
}

void FStandInWriter::VisitObject(UObject*& Object, bool bKeepsAlive)
{
	FStandInObjectId Id;
	const UActorComponent* Component = Cast<UActorComponent>(Object);
	if (const AActor* Actor = Component ? Component->GetOwner() : Cast<AActor>(Object))
	{
		Id.NetId = IsValid(Actor) && (!bIsNetwork || Actor->GetIsReplicated() || Actor->IsNetStartupActor()) ? Actor->StandInNetId : 0;
		Id.ComponentName = Component ? Component->GetFName() : FName();
	}
	else
	{
		Id.Shared = Object;
	}
	VisitBytes(&Id, sizeof(Id), 24);
}

void FStandInReader::VisitObject(UObject*& Object, bool bKeepsAlive)
{
	FStandInObjectId Id;
	VisitBytes(&Id, sizeof(Id), 0);
	AActor* Actor = Id.NetId != 0 ? World->StandInActorsByNetId.FindRef(Id.NetId) : nullptr;
	Object = !Actor					? Id.Shared.Get()
		: Id.ComponentName.IsNone() ? static_cast<UObject*>(Actor)
									: FindComponentNamed(*Actor, Id.ComponentName);
	bMissedObject |= Id.NetId != 0 && !Object;
}

static void VisitQuantized(FStandInArchive& Archive, FVector& Vector, EVectorQuantization Level)
{
	const double Scale = Level == EVectorQuantization::RoundTwoDecimals ? 100 : Level == EVectorQuantization::RoundOneDecimal ? 10 : 1;
	const auto Round = [Scale](double Value) { return FMath::IsFinite(Value) ? int64(Value * Scale + (Value < 0 ? -0.5 : 0.5)) : 0; };
	int64 Parts[] = {Round(Vector.X), Round(Vector.Y), Round(Vector.Z)};
	const int32 WidthBits = 65 - __builtin_clzll(FMath::Abs(Parts[0]) | FMath::Abs(Parts[1]) | FMath::Abs(Parts[2]) | 1);
	Archive.VisitBytes(Parts, sizeof(Parts), 7 + 3 * WidthBits);
	if (Archive.bIsLoading)
	{
		Vector = FVector(Parts[0] / Scale, Parts[1] / Scale, Parts[2] / Scale);
	}
}

void StandInVisitNative(FStandInArchive& Archive, FVector_NetQuantize& Vector)
{
	VisitQuantized(Archive, Vector, EVectorQuantization::RoundWholeNumber);
}

void StandInVisitNative(FStandInArchive& Archive, FVector_NetQuantizeNormal& Vector)
{
	Archive.VisitBytes(&Vector, sizeof(Vector), 3 * 16);
}

void StandInVisitNative(FStandInArchive& Archive, FRepMovement& Movement)
{
	constexpr double StepDegrees = 360.0 / 256;
	constexpr int32 FlagBits = 4;
	bool bRepPhysics = Movement.bRepPhysics;
	Archive.VisitBytes(&bRepPhysics, sizeof(bRepPhysics), 1);
	Movement.bRepPhysics = bRepPhysics;
	VisitQuantized(Archive, Movement.Location, Movement.LocationQuantizationLevel);
	VisitQuantized(Archive, Movement.LinearVelocity, Movement.VelocityQuantizationLevel);
	const auto Round = [](double Degrees) { return int8(FMath::RoundToInt32(Degrees / StepDegrees)); };
	int8 Axes[] = {Round(Movement.Rotation.Pitch), Round(Movement.Rotation.Yaw), Round(Movement.Rotation.Roll)};
	Archive.VisitBytes(Axes, sizeof(Axes), FlagBits + 3 + 8 * (!!Axes[0] + !!Axes[1] + !!Axes[2]));
	if (Archive.bIsLoading)
	{
		Movement.Rotation = FRotator(Axes[0] * StepDegrees, Axes[1] * StepDegrees, Axes[2] * StepDegrees);
	}
}

void StandInReplicateProperty(TArray<FLifetimeProperty>& Properties, const UClass* Class, FName Name, const FDoRepLifetimeParams& Params)
{
	const FProperty* Property = Class->FindPropertyByName(Name);
	checkf(Property && Property->HasAnyPropertyFlags(CPF_Net), TEXT("%s is not marked as replicated"), *Name.ToString());
	FLifetimeProperty* Entry =
		Properties.FindByPredicate([&](const FLifetimeProperty& Other) { return Other.StandInProperty == Property; });
	if (!Entry)
	{
		Entry = &Properties.AddDefaulted_GetRef();
	}
	Entry->StandInProperty = Property;
	Entry->Condition = Params.Condition;
	Entry->RepNotifyCondition = Params.RepNotifyCondition;
	Entry->bIsPushBased = Params.bIsPushBased;
	Entry->bStandInIsDeltaSerialized = Params.bStandInIsDeltaSerialized;
}

void StandInMarkPropertyDirty(const UObject* Object, FName PropertyName)
{
	const UActorComponent* Component = Cast<UActorComponent>(Object);
	const AActor* Actor = Component ? Component->GetOwner() : Cast<AActor>(Object);
	if (Actor && Actor->StandInReplicated)
	{
		for (FStandInReplicatedState::FSlot& Slot : Actor->StandInReplicated->Slots)
		{
			Slot.bIsDirty |= Slot.bIsPushBased && Slot.Field.Property->GetFName() == PropertyName && Slot.Object.Get() == Object;
		}
	}
}

UE::Net::Private::FNetPropertyConditionManager& UE::Net::Private::FNetPropertyConditionManager::Get()
{
	static FNetPropertyConditionManager Manager;
	return Manager;
}

void UE::Net::Private::FNetPropertyConditionManager::SetPropertyActiveOverride(
	const UObject* Object, const uint16 RepIndex, const bool bIsActive)
{
	TArray<uint16>& Inactive = FStandInReplicatedState::Of(*CastChecked<AActor>(const_cast<UObject*>(Object))).InactiveRepIndices;
	bIsActive ? Inactive.RemoveSingleSwap(RepIndex) : Inactive.AddUnique(RepIndex);
}

static int32 WriteProperty(const FProperty& Property, const UObject& Object, TArray<uint8>& OutBytes)
{
	OutBytes.Reset();
	FStandInWriter Writer(OutBytes);
	Writer.bIsNetwork = true;
	Property.Visit(const_cast<UObject*>(&Object), Writer);
	return Writer.Bits;
}

static bool HaveSameBytes(const TArray<uint8>& A, const TArray<uint8>& B)
{
	return A.Num() == B.Num() && (A.IsEmpty() || FMemory::Memcmp(A.GetData(), B.GetData(), A.Num()) == 0);
}

FStandInReplicatedState& FStandInReplicatedState::Of(AActor& Actor)
{
	if (!Actor.StandInReplicated)
	{
		Actor.StandInReplicated = MakePimpl<FStandInReplicatedState>();
	}
	return *Actor.StandInReplicated;
}

void FStandInReplicatedState::Track(UObject& Object, const UObject& Defaults, const FStandInField& Field)
{
	TArray<FLifetimeProperty> Properties;
	Object.GetClass()->GetDefaultObject()->GetLifetimeReplicatedProps(Properties);
	for (const FLifetimeProperty& Property : Properties)
	{
		if (Property.Condition != COND_Never)
		{
			FSlot& Slot = Slots.Add_GetRef({Field, &Object, Property.Condition});
			Slot.Field.Property = Property.StandInProperty;
			Slot.bIsPushBased = Property.bIsPushBased && CVarPushModel.GetValueOnGameThread();
			Slot.bIsDeltaSerialized = Property.bStandInIsDeltaSerialized;
			Slot.Field.bAlwaysNotifies = Property.RepNotifyCondition == REPNOTIFY_Always;
			WriteProperty(*Slot.Field.Property, Defaults, Slot.Value);
		}
	}
}

void FStandInReplicatedState::Compare(AActor& Actor)
{
	const AActor& Defaults = *Actor.GetClass()->GetDefaultObject<AActor>();
	if (Slots.IsEmpty())
	{
		Track(Actor, Defaults, {});
	}
	for (UActorComponent* Component : Actor.OwnedComponents)
	{
		if (Component->GetIsReplicated() &&
			!Slots.ContainsByPredicate([&](const FSlot& Slot) { return Slot.Field.ComponentName == Component->GetFName(); }))
		{
			const FStandInField Field{Component->GetFName(), Component->GetClass()};
			const UObject* Archetype = FindComponentNamed(Defaults, Field.ComponentName);
			Slots.Add({Field, Component, COND_None, Archetype ? 0 : ++Version, 64});
			Track(*Component, Archetype ? *Archetype : *Component->GetClass()->GetDefaultObject(), Field);
		}
	}

	static TArray<uint8> Current;
	for (FSlot& Slot : Slots)
	{
		const UObject* Object = Slot.Object.Get();
		if (!Object && Slot.Field.ComponentClass)
		{
			Slot.Field.ComponentClass = nullptr;
			Slot.Version = Slot.Field.Property ? 0 : ++Version;
		}
		else if (Object && Slot.Field.Property && std::exchange(Slot.bIsDirty, !Slot.bIsPushBased))
		{
			Slot.Bits = WriteProperty(*Slot.Field.Property, *Object, Current);
			if (InactiveRepIndices.Contains(Slot.Field.Property->RepIndex))
			{
				Slot.Shadow = Slot.Shadow.Get(Slot.Value);
				Slot.Value = Current;
			}
			else if (Slot.Shadow.IsSet() || !HaveSameBytes(Current, Slot.Value))
			{
				Slot.Version = HaveSameBytes(Current, Slot.Shadow.Get(Slot.Value)) ? Slot.Version : ++Version;
				Slot.Shadow.Reset();
				Slot.Value = Current;
			}
		}
	}
}

void FStandInBunch::AddField(FStandInField Field, const TArray<uint8>& Value, int32 ValueBits)
{
	Field.ByteCount = Value.Num();
	Fields.Reserve(Fields.Num() + sizeof(Field) + Value.Num());
	Fields.Append(reinterpret_cast<const uint8*>(&Field), sizeof(Field));
	Fields.Append(Value);
	Bits += FieldHeaderBits + ValueBits;
}

static FRepLayout::FStandInArguments WriteArguments(void* Parameters)
{
	FRepLayout::FStandInArguments Arguments;
	FStandInWriter Writer(Arguments.Bytes);
	Writer.bIsNetwork = true;
	(*static_cast<FStandInParameters*>(Parameters))(Writer);
	Arguments.Bits = Writer.Bits;
	return Arguments;
}

void StandIn::ShareArguments(FRepLayout& Layout, void* Parameters)
{
	// The engine trusts what is there, even if an earlier call left it.
	if (!Layout.StandInSharedCall.IsSet())
	{
		Layout.StandInSharedCall = WriteArguments(Parameters);
	}
}

void FStandInBunch::AddCall(UObject& Object, const UFunction& Function, void* Parameters, const FRepLayout* Layout)
{
	const bool bIsShared = Layout && Layout->StandInSharedCall.IsSet();
	const FRepLayout::FStandInArguments Arguments = bIsShared ? Layout->StandInSharedCall.GetValue() : WriteArguments(Parameters);
	AddField(
		{Object.IsA<AActor>() ? FName() : Object.GetFName(), Object.GetClass(), nullptr, &Function}, Arguments.Bytes, Arguments.Bits + 16);
}

static void ForEachField(const TArray<uint8>& Fields, TFunctionRef<void(const FStandInField&, const uint8*)> Visit)
{
	FStandInField Field;
	for (int32 Offset = 0; Offset < Fields.Num(); Offset += sizeof(Field) + Field.ByteCount)
	{
		FMemory::Memcpy(&Field, &Fields[Offset], sizeof(Field));
		Visit(Field, Fields.GetData() + Offset + sizeof(Field));
	}
}

static FStandInReader NetworkReader(const uint8* Bytes, const AActor& Actor)
{
	FStandInReader Reader(Bytes, Actor.GetWorld());
	Reader.bIsNetwork = true;
	return Reader;
}

struct FStandInPendingNotify
{
	UObject* Object;
	const FProperty* Property;
	TArray<uint8> OldValue;
};

static void ApplyProperty(
	AActor& Actor, UObject& Object, const FStandInField& Field, const uint8* Bytes, TArray<FStandInPendingNotify>& OutNotifies)
{
	const FProperty& Property = *Field.Property;
	TArray<uint8> OldValue, NewValue;
	if (Property.Notify)
	{
		OldValue.Reserve(Field.ByteCount);
		WriteProperty(Property, Object, OldValue);
	}
	FStandInReader Reader = NetworkReader(Bytes, Actor);
	Property.Visit(&Object, Reader);
	auto& Unresolved = FStandInReplicatedState::Of(Actor).Unresolved;
	Unresolved.RemoveAll([&](const auto& Pair) { return Pair.Key.Property == &Property && Pair.Key.ComponentName == Field.ComponentName; });
	if (Reader.bMissedObject)
	{
		Unresolved.Add({Field, TArray<uint8>(Bytes, Field.ByteCount)});
	}
	if (Property.Notify && !Field.bAlwaysNotifies)
	{
		WriteProperty(Property, Object, NewValue);
	}
	if (Property.Notify && !HaveSameBytes(OldValue, NewValue))
	{
		OutNotifies.Add({&Object, &Property, MoveTemp(OldValue)});
	}
}

bool StandIn::ApplyFields(FStandInLink& Link, AActor& Actor, const TArray<uint8>& Fields)
{
	const auto Resolve = [&](const FStandInField& Field)
	{ return Field.ComponentName.IsNone() ? static_cast<UObject*>(&Actor) : FindComponentNamed(Actor, Field.ComponentName); };
	TArray<FStandInPendingNotify> Notifies;
	ForEachField(Fields,
		[&](const FStandInField& Field, const uint8* Bytes)
		{
			UObject* Object = Resolve(Field);
			if (Field.Property && Object)
			{
				ApplyProperty(Actor, *Object, Field, Bytes, Notifies);
			}
			else if (Field.ComponentClass && !Object && !Actor.HasAuthority())
			{
				NewObject<UActorComponent>(&Actor, Field.ComponentClass, Field.ComponentName)->RegisterComponent();
			}
			else if (!Field.Function && !Field.ComponentClass && Object)
			{
				CastChecked<UActorComponent>(Object)->DestroyComponent();
			}
		});
	if (Actor.StandInReplicated && !Actor.StandInReplicated->Unresolved.IsEmpty())
	{
		Link.ActorsWithUnresolved.Add(Actor.StandInNetId);
	}
	for (const FStandInPendingNotify& Notify : Notifies)
	{
		FStandInReader Old = NetworkReader(Notify.OldValue.GetData(), Actor);
		Notify.Property->Notify(Notify.Object, Old);
	}
	if (Actor.GetWorld()->HasBegunPlay())
	{
		Actor.DispatchBeginPlay();
	}

	bool bAllValid = true;
	ForEachField(Fields,
		[&](const FStandInField& Field, const uint8* Bytes)
		{
			if (UObject* Object = Field.Function ? Resolve(Field) : nullptr; IsValid(Object))
			{
				FStandInReader Arguments = NetworkReader(Bytes, Actor);
				bAllValid &= Field.Function->StandInReceive(Object, Arguments);
				if (!Actor.HasAuthority())
				{
					Link.Count(Actor.StandInNetId, &FStandInTraffic::RpcsReceived);
				}
			}
		});
	return bAllValid;
}

void StandIn::RetryUnresolved(FStandInLink& Link)
{
	for (const uint64 NetId : std::exchange(Link.ActorsWithUnresolved, {}))
	{
		if (AActor* Actor = Link.ClientWorld->StandInActorsByNetId.FindRef(NetId))
		{
			FStandInBunch Retry;
			for (auto& Pair : FStandInReplicatedState::Of(*Actor).Unresolved)
			{
				Pair.Key.bAlwaysNotifies = false;
				Retry.AddField(Pair.Key, Pair.Value, 0);
			}
			ApplyFields(Link, *Actor, Retry.Fields);
		}
	}
}
