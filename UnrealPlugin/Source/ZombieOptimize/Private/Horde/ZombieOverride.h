#pragma once

/** One of the designer's values, while a LOD holds it at another. Whatever the game sets meanwhile is the designer's from then on. */
template <typename T>
class TZombieOverride
{
public:
	/** Limit maps the designer's value to the one wanted now. Set is called only for a change. */
	template <typename LimitFunction, typename SetFunction>
	void Apply(T Current, LimitFunction Limit, SetFunction Set)
	{
		if (Current != Applied)
		{
			Designers = Current;
		}
		Applied = Limit(Designers);
		if (Applied != Current)
		{
			Set(Applied);
		}
	}

	template <typename SetFunction>
	void Force(bool bIsForced, T Forced, T Current, SetFunction Set)
	{
		Apply(Current, [=](T Own) { return bIsForced ? Forced : Own; }, Set);
	}

	T GetDesigners() const { return Designers; }

private:
	T Designers{};
	T Applied{};
};
