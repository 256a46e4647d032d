namespace Orrery;

/// <summary>One logic's requests that the store has yet to answer.</summary>
internal sealed class StoreRequests
{
    private readonly Dictionary<ulong, TaskCompletionSource<StoreAnswer>> waiting = [];

    public bool AreWaiting => waiting.Count > 0;

    /// <summary>A request that is refused throws at once, whether or not its task is awaited.</summary>
    public static Task<T> Ask<T>(StoreRequest request, Func<StoreAnswer, T> read)
    {
        ulong number = Calls.orr_store_ask(request);
        return Read(Host.Active.Requests.waiting[number] = new());

        async Task<T> Read(TaskCompletionSource<StoreAnswer> answer) => read(await answer.Task);
    }

    public unsafe void TakeAnswers()
    {
        orr_store_answer* answer;
        for (nuint i = 0; (answer = Calls.orr_store_answer_at(i)) != null; i++)
        {
            if (!waiting.Remove(answer->request, out var asker))
                continue;
            if (Utf8.Read(answer->error) is string error)
                asker.SetException(new OrreryException(error));
            else
                asker.SetResult(answer->ToApi());
        }
    }
}
