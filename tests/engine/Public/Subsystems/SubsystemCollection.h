#pragma once

class FSubsystemCollectionBase
{
};
