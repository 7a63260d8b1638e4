import js from '@eslint/js';
import globals from 'globals';

const markup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'setHTMLUnsafe'];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'max-lines-per-function': ['error', 90],
      'no-eval': 'error',
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': ['error', ...markup.map((property) => ({ property, message: 'Names must stay text: see dom.js.' }))],
    },
  },
  { files: ['tools/editor/page/**'], languageOptions: { globals: globals.browser } },
  // The tests hand functions to the page.
  { files: ['tests/editor/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
