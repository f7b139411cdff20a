#include "BehaviorTree/BehaviorTree.h"

#include "AIController.h"
#include "BehaviorTree/Tasks/BTTask_BlackboardBase.h"

AAIController* UBrainComponent::GetAIOwner() const
{
	return GetOwner<AAIController>();
}

UBlackboardComponent* UBrainComponent::GetBlackboardComponent()
{
	return GetAIOwner()->GetBlackboardComponent();
}

UBlackboardData* UBTNode::GetBlackboardAsset() const
{
	return TreeAsset ? TreeAsset->BlackboardAsset.Get() : nullptr;
}

void UBTTask_BlackboardBase::InitializeFromAsset(UBehaviorTree& Asset)
{
	Super::InitializeFromAsset(Asset);
	BlackboardKey.ResolveSelectedKey(*GetBlackboardAsset());
}

UBehaviorTreeComponent::UBehaviorTreeComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	PrimaryComponentTick.bCanEverTick = true;
	bWantsInitializeComponent = true;
}

void UBehaviorTreeComponent::StartTree(UBehaviorTree& Asset)
{
	StopTree();
	for (UBTTaskNode* Task : Asset.StandInTasks)
	{
		if (!Task->TreeAsset)
		{
			Task->InitializeFromAsset(Asset);
		}
	}
	StandInTree = StandInLastTree = &Asset;
	StandInTaskIndex = 0;
	StandInResult = EBTNodeResult::InProgress;
}

void UBehaviorTreeComponent::StopTree()
{
	const UBehaviorTree* Tree = std::exchange(StandInTree, nullptr);
	if (std::exchange(bStandInTaskRuns, false))
	{
		StandInResult = Tree->StandInTasks[StandInTaskIndex]->AbortTask(*this, StandInMemory.GetData());
	}
}

void UBehaviorTreeComponent::OnTaskFinished(const UBTTaskNode* TaskNode, EBTNodeResult::Type TaskResult)
{
	if (!ensureMsgf(std::exchange(bStandInTaskRuns, false), TEXT("%s finished while it was not running"), *TaskNode->GetName()))
	{
		return;
	}
	if (TaskResult != EBTNodeResult::Succeeded || ++StandInTaskIndex == StandInTree->StandInTasks.Num())
	{
		StandInTree = nullptr;
		StandInResult = TaskResult;
	}
}

void UBehaviorTreeComponent::TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	if (!StandInTree)
	{
		return;
	}
	UBTTaskNode* Task = StandInTree->StandInTasks[StandInTaskIndex];
	if (bStandInTaskRuns)
	{
		return Task->bNotifyTick ? Task->TickTask(*this, StandInMemory.GetData(), DeltaTime) : void();
	}
	StandInMemory.Init(0xcd, Task->GetInstanceMemorySize());
	// A task that ends inside this call must say so by its result.
	const EBTNodeResult::Type Result = Task->ExecuteTask(*this, StandInMemory.GetData());
	bStandInTaskRuns = StandInTree != nullptr;
	if (bStandInTaskRuns && Result != EBTNodeResult::InProgress)
	{
		OnTaskFinished(Task, Result);
	}
}

void UBehaviorTreeComponent::UninitializeComponent()
{
	StopTree();
	Super::UninitializeComponent();
}
