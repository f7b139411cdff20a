#pragma once

#include "Animation/AnimMontage.h"

/** Whether the animations in a montage have notifies. The montage's own IsNotifyAvailable answers only for its own track. */
inline bool HasZombieSequenceNotifies(const UAnimMontage& Montage)
{
	for (const FSlotAnimationTrack& Slot : Montage.SlotAnimTracks)
	{
		for (const FAnimSegment& Segment : Slot.AnimTrack.AnimSegments)
		{
			if (Segment.IsNotifyAvailable())
			{
				return true;
			}
		}
	}
	return false;
}
