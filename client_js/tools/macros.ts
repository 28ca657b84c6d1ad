// Expands Lingui's macros, and compiles the English in place, so that the page needs no ICU parser.
import { type NodePath, type PluginObj, transformAsync, types } from '@babel/core';
import linguiMacros from '@lingui/babel-plugin-lingui-macro';
import { compileMessageOrThrow } from '@lingui/message-utils/compileMessage';
import { config } from './catalogues.ts';

/** English messages by their ids. */
export type Messages = Map<string, string>;

export const USES_MACROS = /from ['"](@lingui\/core\/macro|#trans)['"]/;

/** How an id is left in the code, for the build to shorten. */
export const MARKED_ID = /__ID\((.+?)\)/g;

function compileDescriptor(path: NodePath<types.ObjectExpression>, found: Messages): void {
  if (!path.node.leadingComments?.some(({ value }) => value.includes('i18n'))) return;
  const fields = path.node.properties.filter((field) => types.isObjectProperty(field));
  const named = (name: string) => fields.find(({ key }) => types.isIdentifier(key, { name }));
  const [id, message] = [named('id'), named('message')];
  if (!types.isStringLiteral(id?.value) || !types.isStringLiteral(message?.value)) return;
  const isTranslatedHere = path.parentPath.isCallExpression() || path.parentPath.isJSX();
  if (isTranslatedHere && !path.getFunctionParent()) {
    throw new Error(`"${message.value.value}" can't follow the language outside a function.`);
  }
  found.set(id.value.value, message.value.value);
  id.value = types.stringLiteral(`__ID(${id.value.value})`);
  const compiled = compileMessageOrThrow(message.value.value);
  message.value = types.valueToNode(JSON.parse(JSON.stringify(compiled)));
  const forTranslators = [named('context'), named('comment')];
  path.node.properties = fields.filter((field) => !forTranslators.includes(field));
}

export async function expandMacros(source: string, filename: string) {
  const messages: Messages = new Map();
  const compileEnglish: PluginObj = {
    post: ({ path }) =>
      path.traverse({ ObjectExpression: (object) => compileDescriptor(object, messages) }),
    visitor: {},
  };
  const result = await transformAsync(source, {
    filename,
    babelrc: false,
    configFile: false,
    browserslistConfigFile: false,
    retainLines: true,
    parserOpts: { plugins: filename.endsWith('x') ? ['typescript', 'jsx'] : ['typescript'] },
    plugins: [[linguiMacros, { linguiConfig: config, stripMessageField: false }], compileEnglish],
  });
  return { code: result?.code ?? source, messages };
}
