import { MAX_NAME } from '../net/session';
import { TextField } from '../ui/fields';

export function NameField(props: { value: string; hint?: string; onChange(name: string): void }) {
  return <TextField label="Your name" placeholder="Guest" maxLength={MAX_NAME} {...props} />;
}
