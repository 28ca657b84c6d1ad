import type { ComponentChildren } from 'preact';
import { useAttempt } from '../../ui/attempt';
import { Button } from '../../ui/button';
import { explain } from '../../ui/notices';
import './new.css';

interface Props {
  /** The label of the button. */
  action: string;
  /** What it throws is shown above the button. */
  onSubmit(): Promise<unknown>;
  children: ComponentChildren;
}

/** The frame of the form for a new game or tournament. */
export function StartForm({ action, onSubmit, children }: Props) {
  const { busy, problem, attempt } = useAttempt();
  const submit = (event: Event) => {
    event.preventDefault();
    void attempt(onSubmit);
  };
  return (
    <form class="game-form stack" onSubmit={submit}>
      {children}
      <div class="game-form-start">
        <p class="problem" role="alert">
          {explain(problem)}
        </p>
        <Button type="submit" kind="primary" aria-busy={busy}>
          {busy && <span class="spinner" />}
          {action}
        </Button>
      </div>
    </form>
  );
}
