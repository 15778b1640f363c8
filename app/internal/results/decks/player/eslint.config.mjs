export { default } from "../../../web/page/eslint.config.mjs";
