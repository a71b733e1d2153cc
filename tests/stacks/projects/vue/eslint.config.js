import vue from "eslint-plugin-vue";
import typescript from "typescript-eslint";

export default [
  ...typescript.configs.recommended,
  ...vue.configs["flat/recommended"],
  vue.configs["no-layout-rules"],
  { files: ["**/*.vue"], languageOptions: { parserOptions: { parser: typescript.parser } } },
];
