// Forms that password managers understand.
import { t } from '@lingui/core/macro';
import type { ComponentChildren, InputHTMLAttributes } from 'preact';
import { useId, useState } from 'preact/hooks';
import { member } from '../../net/membership';
import { useAttempt } from '../../ui/attempt';
import { Button } from '../../ui/button';
import { explain } from '../../ui/notices';
import './account.css';

const MIN_PASSWORD = 8;

/** What was typed, by the fields' names. */
export type Typed = { [name: string]: string };

interface FormProps {
  /** The label of the button. */
  action: string;
  danger?: boolean;
  /** What it throws is shown above the button. */
  onSubmit(typed: Typed, form: HTMLFormElement): Promise<unknown>;
  children?: ComponentChildren;
}

/** Its fields are read only when it is sent, so no password is kept in the page's state. */
export function Form({ action, danger, onSubmit, children }: FormProps) {
  const { busy, problem, attempt } = useAttempt();
  function submit(event: Event & { currentTarget: HTMLFormElement }) {
    event.preventDefault();
    const form = event.currentTarget;
    void attempt(() => onSubmit(Object.fromEntries(new FormData(form)) as Typed, form));
  }
  return (
    <form class="account-form stack" method="post" onSubmit={submit}>
      {children}
      <div class="account-form-end">
        <p class="problem" role="alert">
          {explain(problem)}
        </p>
        <Button type="submit" kind={danger ? 'danger' : 'primary'} aria-busy={busy}>
          {busy && <span class="spinner" />}
          {action}
        </Button>
      </div>
    </form>
  );
}

interface FieldProps
  extends Pick<
    InputHTMLAttributes<HTMLInputElement>,
    'autocomplete' | 'minLength' | 'maxLength' | 'defaultValue' | 'dir'
  > {
  label: string;
  name: string;
  hint?: string;
  masked?: boolean;
  optional?: boolean;
  /** Beside the input. */
  children?: ComponentChildren;
}

export function Field({ label, hint, masked, optional, children, ...input }: FieldProps) {
  const id = useId();
  const shared = {
    id,
    class: 'input',
    required: !optional,
    autocapitalize: 'none',
    spellcheck: false,
    'aria-describedby': hint && `${id}-hint`,
    ...input,
  } as const;
  return (
    <div class="field">
      <label class="field-label" for={id}>
        {label}
      </label>
      <div class="account-input">
        {masked ? <input type="password" {...shared} /> : <input type="text" {...shared} />}
        {children}
      </div>
      {hint && (
        <span id={`${id}-hint`} class="soft small">
          {hint}
        </span>
      )}
    </div>
  );
}

export function UsernameField({ hint }: { hint?: string }) {
  return <Field label={t`Username`} name="username" autocomplete="username" hint={hint} />;
}

/** Tells a password manager whose password the form is about. */
export function OwnUsername() {
  const username = member.value?.username;
  return <input hidden readOnly name="username" autocomplete="username" value={username} />;
}

export function PasswordField(props: { label: string; name: string; isNew?: boolean }) {
  const { label, name, isNew } = props;
  const [shown, setShown] = useState(false);
  return (
    <Field
      label={label}
      name={name}
      masked={!shown}
      autocomplete={isNew ? 'new-password' : 'current-password'}
      minLength={isNew ? MIN_PASSWORD : undefined}
      hint={isNew ? t`At least 8 characters. A few words in a row are easy to remember.` : ''}
    >
      <Button
        icon="eye"
        label={t`Show what I typed`}
        aria-pressed={shown}
        onClick={() => setShown(!shown)}
      />
    </Field>
  );
}
