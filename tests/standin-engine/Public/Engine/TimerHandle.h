#pragma once

#include "CoreTypes.h"

struct FTimerHandle
{
	bool IsValid() const { return Id != 0; }
	void Invalidate() { Id = 0; }

private:
	uint64 Id = 0;
};
