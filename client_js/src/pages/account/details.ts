import { useEffect, useState } from 'preact/hooks';
import { member } from '../../net/membership';
import { connection } from '../../net/session';
import { explain } from '../../ui/notices';
import type { Ok } from '../../wire/protocol';

/** The answer to `my_account`, which stays while a newer one is on its way. A guest gets none. */
export function useAccountDetails() {
  const [details, setDetails] = useState<Pick<Ok, 'sign_ins' | 'blocked'>>();
  const [error, setError] = useState<unknown>(null);
  const isMember = !!member.value;
  const refresh = () => connection.request({ type: 'my_account' }).then(setDetails, setError);
  useEffect(() => (isMember ? connection.onEverySocket(refresh) : undefined), [isMember]);
  return { details, error: explain(error), refresh };
}
