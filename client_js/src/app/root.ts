/** Where Parlour is served: the origin, and perhaps a sub-path. */
export const ROOT = new URL('.', document.baseURI);

// A relative base would shift with every change of address.
document.querySelector('base')?.setAttribute('href', ROOT.href);

export function absolute(path: string): string {
  return new URL(path, ROOT).href;
}
