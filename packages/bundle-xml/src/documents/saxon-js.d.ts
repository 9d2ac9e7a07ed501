declare module 'saxon-js' {
  const saxon: {
    getPlatform(): { parseXmlFromString(text: string): object };
    compile(stylesheet: object): object;
    transform(options: object): { readonly principalResult: string | null };
  };
  export default saxon;
}
