#pragma once

#include "UObject/Object.h"
#include "AnimMontage.generated.h"

UCLASS(Abstract)
class UAnimSequenceBase : public UObject
{
	GENERATED_BODY()

public:
	float RateScale = 1;
	virtual float GetPlayLength() const { return SequenceLength; }

protected:
	float SequenceLength = 0;
};

UCLASS()
class UAnimMontage : public UAnimSequenceBase
{
	GENERATED_BODY()

private:
	/** Forward, in centimetres a second. */
	float StandInRootMotionSpeed = 0;
};
