import { useState } from 'preact/hooks';

/** For a form or a button: one task at a time, and what the last one threw. */
export function useAttempt() {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<unknown>(null);
  async function attempt(task: () => Promise<unknown>): Promise<void> {
    if (busy) return;
    setBusy(true);
    setProblem(null);
    try {
      await task();
    } catch (error) {
      setProblem(error);
    }
    setBusy(false);
  }
  return { busy, problem, attempt };
}
