// Conversions between the shim's C types and LLVM's.

#ifndef SHADER_PASSES_WRAP_H
#define SHADER_PASSES_WRAP_H

#include "shim.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Config/llvm-config.h>

namespace llvm {
class Value;

inline StringRef unwrap(SpText Text) { return {Text.data, Text.size}; }

inline SpText wrap(StringRef Text) { return {Text.data(), Text.size()}; }

inline ArrayRef<Value *> unwrapAll(const LLVMValueRef *Values, size_t Count) {
  return {reinterpret_cast<Value *const *>(Values), Count};
}
} // namespace llvm

#endif
