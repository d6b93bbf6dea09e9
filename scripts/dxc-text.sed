# Makes what `dxc -fcgl` prints, the IR of LLVM 3.7, readable by opt. Lines keep their numbers.
# Use: LC_ALL=C sed -E -f dxc-text.sed FILE

# A byte order mark, from saving the text on Windows.
1s/^\xEF\xBB\xBF//

# LLVM now insists that a byte is aligned to one byte.
/^target datalayout/s/-i8:32/-i8:8/

# The debug metadata has fields that no longer exist.
s/^(![0-9]+ = )(distinct )?!DI.*/\1!{}/
s/, !dbg ![0-9]+//
s/^ *(tail )?call void @llvm\.dbg\..*//
s/^!llvm\.dbg\.cu = .*//

# sret now names its type.
s/([(,] ?)((%"[^"]*"|[^(),"])+)\*(( [a-z]+)*) sret([ ,)])/\1\2*\4 sret(\2)\6/
