#pragma once

#include "UObject/Object.h"
#include "DeveloperSettings.generated.h"

UCLASS(Abstract)
class UDeveloperSettings : public UObject
{
	GENERATED_BODY()

public:
	virtual FName GetContainerName() const { return TEXT("Project"); }
	virtual FName GetCategoryName() const { return CategoryName; }
	virtual FName GetSectionName() const { return SectionName; }

protected:
	FName CategoryName;
	FName SectionName;
};
