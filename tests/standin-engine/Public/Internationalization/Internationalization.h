#pragma once

#include "Internationalization/Text.h"

#define NSLOCTEXT(Namespace, Key, Literal) (void(sizeof(Namespace)), FText::FromString(TEXT(Literal)))
#define LOCTEXT(Key, Literal) NSLOCTEXT(LOCTEXT_NAMESPACE, Key, Literal)
