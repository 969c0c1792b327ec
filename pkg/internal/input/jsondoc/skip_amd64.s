#include "go_asm.h"
#include "textflag.h"

// MASK sets OUT to a bit for each of the 64 bytes in Y0 and Y1 that equals WANT.
#define MASK(WANT, OUT) \
	VPCMPEQB  WANT, Y0, Y2 \
	VPCMPEQB  WANT, Y1, Y3 \
	VPMOVMSKB Y2, OUT      \
	VPMOVMSKB Y3, DX       \
	SHLQ      $32, DX      \
	ORQ       DX, OUT

// FILL sets every byte of Y to BYTE. X is the lower half of Y.
#define FILL(BYTE, X, Y) \
	MOVQ         $BYTE, AX \
	VMOVQ        AX, X     \
	VPBROADCASTB X, Y

// func skipBlocks(text []byte, s *blockState) (consumed int)
//
// SI points at the block. R8, R9 and R10 hold the state's depth, escaped and
// inString, and change only once a block is known not to end the container.
TEXT ·skipBlocks(SB), NOSPLIT, $0-40
	MOVQ     text_base+0(FP), SI
	MOVQ     text_len+8(FP), CX
	LEAQ     -64(SI)(CX*1), CX             // the last place where a block may start
	MOVQ     s+24(FP), DI
	MOVQ     blockState_depth(DI), R8
	MOVQ     blockState_escaped(DI), R9
	MOVQ     blockState_inString(DI), R10
	MOVQ     $0xAAAAAAAAAAAAAAAA, R13      // the odd bits
	FILL(0x22, X4, Y4)                     // quote
	FILL(0x5c, X5, Y5)                     // backslash
	FILL(0x7b, X6, Y6)                     // opening brace
	FILL(0x7d, X7, Y7)                     // closing brace
	FILL(0x20, X8, Y8)                     // the bit in which brackets differ from braces
	VPCMPEQB X9, X9, X9                    // all ones

loop:
	CMPQ    SI, CX
	JA      done
	PREFETCHT0 512(SI)
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1

	// Subtracting a run of backslashes carries across it, and the parity of
	// where the carry ends tells which bytes are escaped.
	MASK(Y5, BX)
	ANDNQ BX, R9, AX
	LEAQ  (AX)(AX*1), R11
	ORQ   R13, R11
	SUBQ  AX, R11
	XORQ  R13, R11
	MOVQ  BX, R12
	ORQ   R9, R12
	XORQ  R11, R12 // the escaped bytes
	ANDQ  BX, R11
	SHRQ  $63, R11 // whether the next block starts with one

	// A carry-less product with all ones is a running parity of the quotes.
	MASK(Y4, AX)
	ANDNQ      AX, R12, AX
	VMOVQ      AX, X2
	VPCLMULQDQ $0, X9, X2, X2
	VMOVQ      X2, R12
	XORQ       R10, R12       // the bytes within strings

	// Count the closing and then the opening brackets outside strings.
	VPOR    Y8, Y0, Y0
	VPOR    Y8, Y1, Y1
	MASK(Y7, BX)
	ANDNQ   BX, R12, BX
	POPCNTQ BX, BX
	CMPQ    BX, R8
	JGE     done                     // the container may end here
	MASK(Y6, AX)
	ANDNQ   AX, R12, AX
	POPCNTQ AX, AX
	ADDQ    R8, AX
	CMPQ    AX, blockState_maxDepth(DI)
	JG      done                     // it may be too deep here

	// The block is consumed.
	SUBQ BX, AX
	MOVQ AX, R8
	MOVQ R11, R9
	SARQ $63, R12
	MOVQ R12, R10
	ADDQ $64, SI
	JMP  loop

done:
	MOVQ R8, blockState_depth(DI)
	MOVQ R9, blockState_escaped(DI)
	MOVQ R10, blockState_inString(DI)
	SUBQ text_base+0(FP), SI
	MOVQ SI, consumed+32(FP)
	VZEROUPPER
	RET
