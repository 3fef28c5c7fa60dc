#!/usr/bin/env node
// The command in the package, which brings the game ready built.
import { runCommandLine } from './program.ts';

await runCommandLine();
