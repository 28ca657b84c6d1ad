// The .po files, for the build and for the check.
import { join } from 'node:path';
import { getCatalogs } from '@lingui/cli/api';
import { getConfig } from '@lingui/conf';

export const config = getConfig({ configPath: join(import.meta.dirname, '../lingui.config.ts') });

export async function openCatalogue() {
  const [catalogue] = await getCatalogs(config);
  if (!catalogue) throw new Error('lingui.config.ts names no catalogue.');
  return catalogue;
}
