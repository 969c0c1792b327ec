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
// inString, and change only once a block is known not to be too deep.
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
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	MASK(Y4, R14)
	TESTQ   R14, R14
	JZ      noQuotes

block:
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
	ANDNQ      R14, R12, AX
	VMOVQ      AX, X2
	VPCLMULQDQ $0, X9, X2, X2
	VMOVQ      X2, R12
	XORQ       R10, R12       // the bytes within strings

	// Find the brackets outside strings: those that open in R14, and those that close in BX.
	VPOR    Y8, Y0, Y0
	VPOR    Y8, Y1, Y1
	MASK(Y6, R14)
	ANDNQ   R14, R12, R14
	MASK(Y7, BX)
	ANDNQ   BX, R12, BX
	POPCNTQ R14, AX
	ADDQ    R8, AX
	CMPQ    AX, blockState_maxDepth(DI)
	JG      done                        // the container may be too deep here

	MOVQ    R11, R9
	SARQ    $63, R12
	MOVQ    R12, R10
	POPCNTQ BX, DX
	CMPQ    DX, R8
	JGE     brackets // the container may end here
	SUBQ    DX, AX
	MOVQ    AX, R8

nextBlock:
	ADDQ $64, SI
	JMP  loop

	// Within a long string nothing matters but a quote, or a backslash that may escape the next block's first byte.
noQuotes:
	TESTQ R10, R10
	JZ    block
	CMPB  63(SI), $0x5c
	JEQ   block
	XORQ  R9, R9

	// The same test for the two blocks after the one at SI.
longString:
	LEAQ      128(SI), AX
	CMPQ      AX, CX
	JA        nextBlock
	VPCMPEQB  64(SI), Y4, Y0
	VPCMPEQB  96(SI), Y4, Y1
	VPCMPEQB  128(SI), Y4, Y2
	VPCMPEQB  160(SI), Y4, Y3
	VPOR      Y1, Y0, Y0
	VPOR      Y3, Y2, Y2
	VPOR      Y2, Y0, Y0
	VPMOVMSKB Y0, DX
	TESTL     DX, DX
	JNZ       nextBlock
	CMPB      191(SI), $0x5c
	JEQ       nextBlock
	MOVQ      AX, SI
	JMP       longString

	// Take the brackets one by one. BX holds all that are left, and AX the place of the one in hand.
brackets:
	ORQ R14, BX

nextBracket:
	TZCNTQ BX, AX
	JCS    nextBlock
	BLSRQ  BX, BX
	INCQ   R8
	BTQ    AX, R14
	JCS    nextBracket
	SUBQ   $2, R8
	JNZ    nextBracket

	// The container ends at this bracket.
	LEAQ 1(SI)(AX*1), SI
	XORQ R9, R9
	XORQ R10, R10

done:
	MOVQ R8, blockState_depth(DI)
	MOVQ R9, blockState_escaped(DI)
	MOVQ R10, blockState_inString(DI)
	SUBQ text_base+0(FP), SI
	MOVQ SI, consumed+32(FP)
	VZEROUPPER
	RET
