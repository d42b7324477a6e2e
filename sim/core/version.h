// Which Playfield a program is compiled against.
#pragma once

#define PF_VERSION "0.2.0"
#define PF_VERSION_NUMBER 200 // major * 10000 + minor * 100 + patch

// The library's soname. It rises when a public struct's layout changes, and plugins must match it.
#define PF_INTERFACE_VERSION 1
