#pragma once

#include "CoreMinimal.h"

enum class EAutomationTestFlags
{
	None = 0,
	EditorContext = 1,
	ClientContext = 2,
	ServerContext = 4,
	CommandletContext = 8,
	SmokeFilter = 0x01000000,
	EngineFilter = 0x02000000,
	ProductFilter = 0x04000000
};

constexpr EAutomationTestFlags operator|(EAutomationTestFlags A, EAutomationTestFlags B)
{
	return EAutomationTestFlags(int32(A) | int32(B));
}

class FAutomationTestBase
{
public:
	FAutomationTestBase(const FString& InName, const bool bInComplexTask);
	virtual ~FAutomationTestBase() = default;
	void AddError(const FString& Message) { Errors.Add(Message); }
	void AddWarning(const FString& Message) { UE_LOG(LogTemp, Warning, TEXT("%s"), *Message); }
	void AddInfo(const FString& Message) { UE_LOG(LogTemp, Display, TEXT("%s"), *Message); }
	bool HasAnyErrors() const { return !Errors.IsEmpty(); }
	bool TestTrue(const FString& What, bool bValue)
	{
		if (!bValue)
		{
			AddError(What);
		}
		return bValue;
	}
	bool TestFalse(const FString& What, bool bValue) { return TestTrue(What, !bValue); }
	bool TestNull(const FString& What, const void* Pointer) { return TestTrue(What, !Pointer); }
	bool TestNotNull(const FString& What, const void* Pointer) { return TestTrue(What, Pointer != nullptr); }
	template <class T>
	bool TestEqual(const FString& What, const T& Actual, const T& Expected)
	{
		return TestTrue(What, Actual == Expected);
	}
	template <class T>
	bool TestNotEqual(const FString& What, const T& Actual, const T& Expected)
	{
		return TestFalse(What, Actual == Expected);
	}
	bool TestEqual(const FString& What, float Actual, float Expected, float Tolerance = UE_KINDA_SMALL_NUMBER)
	{
		return TestTrue(What, FMath::IsNearlyEqual(Actual, Expected, Tolerance));
	}

protected:
	virtual bool RunTest(const FString& Parameters) = 0;

private:
	FString TestName;
	TArray<FString> Errors;
};

#define IMPLEMENT_SIMPLE_AUTOMATION_TEST(Class, PrettyName, Flags) \
	class Class : public FAutomationTestBase \
	{ \
		static_assert((int32(Flags) & 0xff) && (int32(Flags) >> 24), "A test needs a context and a filter"); \
\
	public: \
		Class() \
			: FAutomationTestBase(PrettyName, false) \
		{ \
		} \
\
	protected: \
		bool RunTest(const FString& Parameters) override; \
	}; \
	static Class Class##AutomationTestInstance;
