// Apart from the other fields, since an invitation needs no more than this one.

export interface FieldProps<Value> {
  label: string;
  value: Value;
  hint?: string;
  onChange(value: Value): void;
}

export function Hint({ text }: { text?: string }) {
  return text ? <span class="soft small">{text}</span> : null;
}

export function TextField(
  props: FieldProps<string> & { placeholder?: string; maxLength?: number },
) {
  return (
    <label class="field">
      <span class="field-label">{props.label}</span>
      <input
        class="input"
        dir={props.value ? 'auto' : undefined}
        value={props.value}
        placeholder={props.placeholder}
        maxLength={props.maxLength}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
      <Hint text={props.hint} />
    </label>
  );
}
