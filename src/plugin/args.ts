// The `arg` namespace of the plugin API: the engine's own kinds of argument, under their published types.
import * as engine from '../rules/language/args.ts';
import type { PluginArgKinds } from './types.ts';

const { boolean, choice, constant, flag, number, optional, text, type, who, withDefault }: PluginArgKinds = engine;

export { boolean, choice, constant, flag, number, optional, text, type, who, withDefault };
