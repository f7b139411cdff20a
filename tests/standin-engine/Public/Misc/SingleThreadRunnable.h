#pragma once

/** What the game thread calls each frame in place of Run, in a process without threads. */
class FSingleThreadRunnable
{
public:
	virtual ~FSingleThreadRunnable() = default;
	virtual void Tick() = 0;
};
