// What the shim's files share, mostly conversions between its types and LLVM's.

#ifndef SHADER_PASSES_WRAP_H
#define SHADER_PASSES_WRAP_H

#include "shim.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Instruction.h>

namespace llvm {

inline StringRef unwrap(SpText Text) { return {Text.data, Text.size}; }

inline SpText wrap(StringRef Text) { return {Text.data(), Text.size()}; }

inline ArrayRef<Value *> unwrapAll(const LLVMValueRef *Values, size_t Count) {
  return {reinterpret_cast<Value *const *>(Values), Count};
}

inline auto attachmentsAmong(const Instruction &Inst,
                             ArrayRef<unsigned> Kinds) {
  SmallVector<std::pair<unsigned, MDNode *>, 4> Attachments;
  Inst.getAllMetadataOtherThanDebugLoc(Attachments);
  erase_if(Attachments, [&](auto Attachment) {
    return !is_contained(Kinds, Attachment.first);
  });
  return Attachments;
}
// LLVM 18 defines run in its header. A copy inlined here would tag the unit
// with this library's own type ID, which the host's instrumentation rejects.
template <typename Manager, typename Unit, typename Analyses>
bool runInHost(Manager &Passes, Unit &IR, Analyses &All) {
  auto volatile HostRun = &Manager::run;
  return !(Passes.*HostRun)(IR, All).areAllPreserved();
}

} // namespace llvm

#endif
