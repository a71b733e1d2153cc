/** VS Code's name for each platform that we package for, and pip's. */
export const PIP_PLATFORMS: Readonly<Record<string, string>> = {
  "darwin-arm64": "macosx_11_0_arm64",
  "darwin-x64": "macosx_11_0_x86_64",
  "linux-arm64": "manylinux_2_28_aarch64",
  "linux-x64": "manylinux2014_x86_64",
  "win32-arm64": "win_arm64",
  "win32-x64": "win_amd64",
};
