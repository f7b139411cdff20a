#pragma once

#include "CoreTypes.h"

struct FCrc
{
	static uint32 MemCrc32(const void* Data, int32 Length, uint32 CRC = 0)
	{
		CRC = ~CRC;
		for (int32 Index = 0; Index < Length; ++Index)
		{
			CRC ^= static_cast<const uint8*>(Data)[Index];
			for (int32 Bit = 0; Bit < 8; ++Bit)
			{
				CRC = CRC >> 1 ^ (CRC & 1) * 0xedb88320u;
			}
		}
		return ~CRC;
	}
};
