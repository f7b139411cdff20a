#pragma once

#include "Templates/UnrealTemplate.h"

template <class Signature>
class TFunction;
template <class Signature>
class TFunctionRef;

template <class R, class... A>
class TFunction<R(A...)>
{
public:
	TFunction(std::nullptr_t = nullptr) {}
	template <class F>
		requires(!std::is_same_v<F, TFunction> && std::is_invocable_r_v<R, F&, A...>)
	TFunction(F Callable)
		: Target(new TTarget<F>(MoveTemp(Callable)))
	{
	}
	TFunction(const TFunction& Other)
		: Target(Other.Target ? Other.Target->Clone() : nullptr)
	{
	}
	TFunction(TFunction&& Other)
		: Target(std::exchange(Other.Target, nullptr))
	{
	}
	~TFunction() { delete Target; }
	TFunction& operator=(TFunction Other)
	{
		Swap(Target, Other.Target);
		return *this;
	}
	R operator()(A... Arguments) const
	{
		check(Target);
		return Target->Call(Forward<A>(Arguments)...);
	}
	explicit operator bool() const { return Target != nullptr; }
	void Reset() { delete std::exchange(Target, nullptr); }

private:
	struct FTarget
	{
		virtual ~FTarget() = default;
		virtual R Call(A...) = 0;
		virtual FTarget* Clone() const = 0;
	};
	template <class F>
	struct TTarget final : FTarget
	{
		explicit TTarget(F InCallable)
			: Callable(MoveTemp(InCallable))
		{
		}
		R Call(A... Arguments) override { return R(Callable(Forward<A>(Arguments)...)); }
		FTarget* Clone() const override { return new TTarget(Callable); }
		F Callable;
	};
	FTarget* Target = nullptr;
};

template <class R, class... A>
class TFunctionRef<R(A...)>
{
public:
	template <class F>
		requires(!std::is_same_v<std::remove_cvref_t<F>, TFunctionRef> && std::is_invocable_r_v<R, F&, A...>)
	TFunctionRef(F&& Callable)
		: Target((void*)&Callable)
		, Call([](void* Stored, A... Arguments) { return R((*(std::remove_reference_t<F>*)Stored)(Forward<A>(Arguments)...)); })
	{
	}
	R operator()(A... Arguments) const { return Call(Target, Forward<A>(Arguments)...); }

private:
	void* Target;
	R (*Call)(void*, A...);
};
