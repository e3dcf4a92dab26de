import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.strictTypeChecked.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    files: ["**/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { eqeqeq: "error", "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  // The test runner awaits each `test()` itself.
  { files: ["test/*.ts"], rules: { "@typescript-eslint/no-floating-promises": "off" } },
];
