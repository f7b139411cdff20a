#include "HordePlayerController.h"

void AHordePlayerController::ClientConfirmHit_Implementation()
{
	++ConfirmedHits;
}
