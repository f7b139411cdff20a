#pragma once

#include "StandIn/WeakReference.h"
#include "Templates/Function.h"
#include "UObject/NameTypes.h"
#include "UObject/WeakObjectPtrTemplates.h"

class FDelegateHandle
{
public:
	enum EGenerateNewHandleType
	{
		GenerateNewHandle
	};
	FDelegateHandle() = default;
	explicit FDelegateHandle(EGenerateNewHandleType);
	bool IsValid() const { return Id != 0; }
	void Reset() { Id = 0; }
	bool operator==(const FDelegateHandle&) const = default;

private:
	uint64 Id = 0;
};

template <class Signature>
class TDelegate;
template <class Signature>
class TMulticastDelegate;

template <class R, class... A>
class TDelegate<R(A...)>
{
public:
	template <class F, class... P>
	static TDelegate CreateLambda(F Callable, P... Payload)
	{
		TDelegate Result;
		Result.Handle = FDelegateHandle(FDelegateHandle::GenerateNewHandle);
		Result.Function = [=](A... Arguments) mutable -> R { return Callable(Forward<A>(Arguments)..., Payload...); };
		return Result;
	}
	template <class F, class... P>
	static TDelegate CreateStatic(F* Callable, P... Payload)
	{
		return CreateLambda(Callable, Payload...);
	}
	template <class F, class... P>
	static TDelegate CreateWeakLambda(const UObject* Object, F Callable, P... Payload)
	{
		TDelegate Result = CreateLambda(Callable, Payload...);
		Result.Target = Object;
		Result.WeakTarget = Object;
		return Result;
	}
	template <class T, class M, class... P>
	static TDelegate CreateRaw(T* Object, M Method, P... Payload)
	{
		TDelegate Result = CreateLambda([=](A... Arguments) -> R { return (Object->*Method)(Forward<A>(Arguments)..., Payload...); });
		Result.Target = Object;
		return Result;
	}
	template <class T, class M, class... P>
	static TDelegate CreateUObject(T* Object, M Method, P... Payload)
	{
		TDelegate Result = CreateRaw(Object, Method, Payload...);
		Result.WeakTarget = Object;
		return Result;
	}
	template <class... P>
	void BindLambda(P... Parts)
	{
		*this = CreateLambda(Parts...);
	}
	template <class... P>
	void BindStatic(P... Parts)
	{
		*this = CreateStatic(Parts...);
	}
	template <class... P>
	void BindWeakLambda(P... Parts)
	{
		*this = CreateWeakLambda(Parts...);
	}
	template <class... P>
	void BindRaw(P... Parts)
	{
		*this = CreateRaw(Parts...);
	}
	template <class... P>
	void BindUObject(P... Parts)
	{
		*this = CreateUObject(Parts...);
	}
	void Unbind() { *this = TDelegate(); }
	bool IsBound() const { return Handle.IsValid() && (WeakTarget.IsExplicitlyNull() || WeakTarget.Get()); }
	bool IsBoundToObject(const void* Object) const { return Object && Target == Object && IsBound(); }
	FDelegateHandle GetHandle() const { return Handle; }
	R Execute(A... Arguments) const { return Function(Forward<A>(Arguments)...); }
	bool ExecuteIfBound(A... Arguments) const
		requires std::is_void_v<R>
	{
		if (!IsBound())
		{
			return false;
		}
		Execute(Forward<A>(Arguments)...);
		return true;
	}

private:
	template <class Signature>
	friend class TMulticastDelegate;
	TFunction<R(A...)> Function;
	FDelegateHandle Handle;
	const void* Target = nullptr;
	FStandInWeakReference WeakTarget;
};

template <class... A>
class TMulticastDelegate<void(A...)>
{
public:
	using FDelegate = TDelegate<void(A...)>;
	FDelegateHandle Add(FDelegate Delegate)
	{
		Compact();
		return Delegates.Add_GetRef(MoveTemp(Delegate)).Handle;
	}
	template <class... P>
	FDelegateHandle AddLambda(P... Parts)
	{
		return Add(FDelegate::CreateLambda(Parts...));
	}
	template <class... P>
	FDelegateHandle AddStatic(P... Parts)
	{
		return Add(FDelegate::CreateStatic(Parts...));
	}
	template <class... P>
	FDelegateHandle AddWeakLambda(P... Parts)
	{
		return Add(FDelegate::CreateWeakLambda(Parts...));
	}
	template <class... P>
	FDelegateHandle AddRaw(P... Parts)
	{
		return Add(FDelegate::CreateRaw(Parts...));
	}
	template <class... P>
	FDelegateHandle AddUObject(P... Parts)
	{
		return Add(FDelegate::CreateUObject(Parts...));
	}
	bool Remove(FDelegateHandle Handle)
	{
		return RemoveWhere([&](const FDelegate& Delegate) { return Delegate.Handle == Handle; }) > 0;
	}
	int32 RemoveAll(const void* Object)
	{
		return RemoveWhere([&](const FDelegate& Delegate) { return Delegate.Target == Object; });
	}
	void Clear()
	{
		RemoveWhere([](const FDelegate&) { return true; });
	}
	bool IsBound() const
	{
		return Delegates.ContainsByPredicate([](const FDelegate& Delegate) { return Delegate.IsBound(); });
	}
	bool IsBoundToObject(const void* Object) const
	{
		return Delegates.ContainsByPredicate([&](const FDelegate& Delegate) { return Delegate.IsBoundToObject(Object); });
	}
	/** Calls the newest binding first. */
	void Broadcast(A... Arguments) const
	{
		++BroadcastDepth;
		for (int32 Index = Delegates.Num() - 1; Index >= 0; --Index)
		{
			Delegates[Index].ExecuteIfBound(Arguments...);
		}
		--BroadcastDepth;
	}

private:
	template <class P>
	int32 RemoveWhere(const P& Matches)
	{
		int32 Removed = 0;
		for (FDelegate& Delegate : Delegates)
		{
			if (Delegate.Handle.IsValid() && Matches(Delegate))
			{
				Delegate.Handle.Reset();
				++Removed;
			}
		}
		Compact();
		return Removed;
	}
	void Compact()
	{
		if (BroadcastDepth == 0)
		{
			Delegates.RemoveAll([](const FDelegate& Delegate) { return !Delegate.IsBound(); });
		}
	}
	TArray<FDelegate> Delegates;
	mutable int32 BroadcastDepth = 0;
};

/** Returns the name after the last colon, and fails unless the object has a UFUNCTION of that name. */
FName StandInFindHandler(const UObject* Object, const TCHAR* MethodText);

template <class... A>
class TStandInDynamicMulticastDelegate
{
public:
	template <class T, class C>
	void __Internal_AddDynamic(T* Object, void (C::*Method)(A...), const TCHAR* MethodText, bool bUnique)
	{
		if (Find(Object, MethodText) == INDEX_NONE)
		{
			Bindings.Add({Object, StandInFindHandler(Object, MethodText), Delegate.AddUObject(Object, Method)});
		}
		else
		{
			(void)ensureMsgf(bUnique, TEXT("%s is bound twice"), MethodText);
		}
	}
	void __Internal_RemoveDynamic(const UObject* Object, const TCHAR* MethodText)
	{
		if (const int32 Index = Find(Object, MethodText); Index != INDEX_NONE)
		{
			Delegate.Remove(Bindings[Index].Handle);
			Bindings.RemoveAt(Index);
		}
	}
	void Broadcast(A... Arguments) const { Delegate.Broadcast(Arguments...); }
	bool IsBound() const { return Delegate.IsBound(); }
	void Clear()
	{
		Delegate.Clear();
		Bindings.Reset();
	}

private:
	struct FBinding
	{
		FStandInWeakReference Object;
		FName Name;
		FDelegateHandle Handle;
	};
	int32 Find(const UObject* Object, const TCHAR* MethodText) const
	{
		const FName Name = StandInFindHandler(Object, MethodText);
		return Bindings.IndexOfByPredicate([&](const FBinding& Binding) { return Binding.Name == Name && Binding.Object.Get() == Object; });
	}
	TMulticastDelegate<void(A...)> Delegate;
	TArray<FBinding> Bindings;
};

template <class... A>
class TStandInDynamicDelegate
{
public:
	template <class T, class C>
	void __Internal_BindDynamic(T* Object, void (C::*Method)(A...), const TCHAR* MethodText)
	{
		StandInFindHandler(Object, MethodText);
		Delegate.BindUObject(Object, Method);
	}
	bool IsBound() const { return Delegate.IsBound(); }
	bool ExecuteIfBound(A... Arguments) const { return Delegate.ExecuteIfBound(Arguments...); }

private:
	TDelegate<void(A...)> Delegate;
};

#define BindDynamic(Object, Method) __Internal_BindDynamic(Object, Method, TEXT(#Method))
#define AddDynamic(Object, Method) __Internal_AddDynamic(Object, Method, TEXT(#Method), false)
#define AddUniqueDynamic(Object, Method) __Internal_AddDynamic(Object, Method, TEXT(#Method), true)
#define RemoveDynamic(Object, Method) __Internal_RemoveDynamic(Object, TEXT(#Method))

#define DECLARE_DELEGATE(Name) using Name = TDelegate<void()>;
#define DECLARE_DELEGATE_RetVal(Result, Name) using Name = TDelegate<Result()>;
#define DECLARE_MULTICAST_DELEGATE(Name) using Name = TMulticastDelegate<void()>;
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE(Name) using Name = TStandInDynamicMulticastDelegate<>;

#define DECLARE_DELEGATE_OneParam(Name, T1) using Name = TDelegate<void(T1)>;
#define DECLARE_DELEGATE_RetVal_OneParam(Result, Name, T1) using Name = TDelegate<Result(T1)>;
#define DECLARE_MULTICAST_DELEGATE_OneParam(Name, T1) using Name = TMulticastDelegate<void(T1)>;
#define DECLARE_DYNAMIC_DELEGATE_OneParam(Name, T1, Name1) using Name = TStandInDynamicDelegate<T1>;
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(Name, T1, Name1) using Name = TStandInDynamicMulticastDelegate<T1>;

#define DECLARE_DELEGATE_TwoParams(Name, T1, T2) using Name = TDelegate<void(T1, T2)>;
#define DECLARE_DELEGATE_RetVal_TwoParams(Result, Name, T1, T2) using Name = TDelegate<Result(T1, T2)>;
#define DECLARE_MULTICAST_DELEGATE_TwoParams(Name, T1, T2) using Name = TMulticastDelegate<void(T1, T2)>;
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(Name, T1, Name1, T2, Name2) using Name = TStandInDynamicMulticastDelegate<T1, T2>;

#define DECLARE_DELEGATE_ThreeParams(Name, T1, T2, T3) using Name = TDelegate<void(T1, T2, T3)>;
#define DECLARE_DELEGATE_RetVal_ThreeParams(Result, Name, T1, T2, T3) using Name = TDelegate<Result(T1, T2, T3)>;
#define DECLARE_MULTICAST_DELEGATE_ThreeParams(Name, T1, T2, T3) using Name = TMulticastDelegate<void(T1, T2, T3)>;
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(Name, T1, Name1, T2, Name2, T3, Name3) \
	using Name = TStandInDynamicMulticastDelegate<T1, T2, T3>;

#define DECLARE_DELEGATE_FourParams(Name, T1, T2, T3, T4) using Name = TDelegate<void(T1, T2, T3, T4)>;
#define DECLARE_DELEGATE_RetVal_FourParams(Result, Name, T1, T2, T3, T4) using Name = TDelegate<Result(T1, T2, T3, T4)>;
#define DECLARE_MULTICAST_DELEGATE_FourParams(Name, T1, T2, T3, T4) using Name = TMulticastDelegate<void(T1, T2, T3, T4)>;
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_FourParams(Name, T1, Name1, T2, Name2, T3, Name3, T4, Name4) \
	using Name = TStandInDynamicMulticastDelegate<T1, T2, T3, T4>;
