<?xml version="1.0" encoding="UTF-8"?>
<registry>
    <!--
    SPDX-FileCopyrightText: 2015-2024 The Khronos Group Inc.
    SPDX-License-Identifier: MIT
    -->

    <ids type="vendor" start="0" end="0xFFFF">
        <id value="0" vendor="Khronos"/>
        <id value="1" vendor="LunarG"/>
        <id value="2" vendor="Valve"/>
        <id value="3" vendor="Codeplay"/>
        <id value="4" vendor="NVIDIA"/>
        <id value="5" vendor="ARM"/>
        <id value="6" vendor="Khronos" tool="LLVM/SPIR-V Translator"/>
        <id value="7" vendor="Khronos" tool="SPIR-V Tools Assembler"/>
        <id value="8" vendor="Khronos" tool="Glslang Reference Front End"/>
        <id value="9" vendor="Qualcomm"/>
        <id value="10" vendor="AMD"/>
        <id value="11" vendor="Intel"/>
        <id value="12" vendor="Imagination"/>
        <id value="13" vendor="Google" tool="Shaderc over Glslang"/>
        <id value="14" vendor="Google" tool="spiregg"/>
        <id value="15" vendor="Google" tool="rspirv"/>
        <id value="16" vendor="X-LEGEND" tool="Mesa3D GLSL-IR/SPIR-V Translator"/>
        <id value="17" vendor="Khronos" tool="SPIR-V Tools Linker"/>
        <id value="18" vendor="Wine" tool="VKD3D Shader Compiler"/>
        <id value="19" vendor="Tellusim" tool="Clay Shader Compiler"/>
        <id value="20" vendor="W3C WebGPU Group" tool="WHLSL Shader Translator"/>
        <id value="21" vendor="Google" tool="Clspv"/>
        <id value="22" vendor="LLVM" tool="MLIR SPIR-V Serializer"/>
        <id value="23" vendor="Google" tool="Tint Compiler"/>
        <id value="24" vendor="Google" tool="ANGLE Shader Compiler"/>
        <id value="25" vendor="Netease Games" tool="Messiah Shader Compiler"/>
        <id value="26" vendor="Xenia" tool="Xenia Emulator Microcode Translator"/>
        <id value="27" vendor="Embark Studios" tool="Rust GPU Compiler Backend"/>
        <id value="28" vendor="gfx-rs community" tool="Naga"/>
        <id value="29" vendor="Mikkosoft Productions" tool="MSP Shader Compiler"/>
        <id value="30" vendor="SpvGenTwo community" tool="SpvGenTwo SPIR-V IR Tools"/>
        <id value="31" vendor="Google" tool="Skia SkSL"/>
        <id value="32" vendor="TornadoVM" tool="Beehive SPIRV Toolkit"/>
        <id value="33" vendor="DragonJoker" tool="ShaderWriter"/>
        <id value="34" vendor="Rayan Hatout" tool="SPIRVSmith"/>
        <id value="35" vendor="Saarland University" tool="Shady"/>
        <id value="36" vendor="Taichi Graphics" tool="Taichi"/>
        <id value="37" vendor="heroseh" tool="Hero C Compiler"/>
        <id value="38" vendor="Meta" tool="SparkSL"/>
        <id value="39" vendor="SirLynix" tool="Nazara ShaderLang Compiler"/>
        <id value="40" vendor="Khronos" tool="Slang Compiler"/>
        <id value="41" vendor="Zig Software Foundation" tool="Zig Compiler"/>
        <id value="42" vendor="Rendong Liang" tool="spq"/>
        <id value="43" vendor="LLVM" tool="LLVM SPIR-V Backend"/>
        <id value="44" vendor="Robert Konrad" tool="Kongruent"/>
        <id value="45" vendor="Kitsunebi Games" tool="Nuvk SPIR-V Emitter and DLSL compiler"/>
        <id value="46" vendor="Nintendo"/>
        <id value="47" vendor="ARM"/>
        <id value="48" vendor="Goopax"/>
        <id value="49" vendor="Icyllis Milica" tool="Arc3D Shader Compiler"/>
        <id value="50" vendor="Isochron" tool="Pred"/>
        <id value="51" vendor="apilatosba" tool="Apila Jai Compiler"/>
        <unused start="52" end="0xFFFF"/>
    </ids>

    <ids type="opcode" start="0" end="4095" vendor="Khronos"/>
    <ids type="opcode" start="4096" end="4159" vendor="Mesa"/>
    <ids type="opcode" start="4160" end="4415" vendor="ARM"/>
    <ids type="opcode" start="4416" end="4479" vendor="Khronos"/>
    <ids type="opcode" start="4480" end="4991" vendor="Qualcomm"/>
    <ids type="opcode" start="4992" end="5247" vendor="AMD"/>
    <ids type="opcode" start="5248" end="5503" vendor="NVIDIA"/>
    <ids type="opcode" start="5504" end="5567" vendor="Imagination"/>
    <ids type="opcode" start="5568" end="5631" vendor="Intel"/>
    <ids type="opcode" start="5632" end="5695" vendor="Google"/>
    <ids type="opcode" start="5696" end="5823" vendor="Intel"/>
    <ids type="opcode" start="5824" end="5951" vendor="Intel"/>
    <ids type="opcode" start="5952" end="6015" vendor="Codeplay"/>
    <ids type="opcode" start="6016" end="6079" vendor="Khronos"/>
    <ids type="opcode" start="6080" end="6143" vendor="Intel"/>
    <ids type="opcode" start="6144" end="6271" vendor="Intel"/>
    <ids type="opcode" start="6272" end="6399" vendor="Huawei"/>
    <ids type="opcode" start="6400" end="6463" vendor="Intel"/>
    <ids type="opcode" start="6464" end="6527" vendor="N/A"/>
    <ids type="opcode" start="6528" end="6591" vendor="Codeplay"/>
    <ids type="opcode" start="6592" end="6655" vendor="Saarland University"/>
    <ids type="opcode" start="6656" end="6719" vendor="Meta"/>
    <ids type="opcode" start="6720" end="6783" vendor="MediaTek"/>
    <ids type="opcode" start="6784" end="6911" vendor="Intel"/>
    <ids type="opcode" start="6912" end="6975" vendor="Valve"/>
    <ids type="opcode" start="6976" end="65535"/>

    <ids type="enumerant" start="0" end="4095" vendor="Khronos"/>
    <ids type="enumerant" start="4096" end="4159" vendor="Mesa"/>
    <ids type="enumerant" start="4160" end="4415" vendor="ARM"/>
    <ids type="enumerant" start="4416" end="4479" vendor="Khronos"/>
    <ids type="enumerant" start="4480" end="4991" vendor="Qualcomm"/>
    <ids type="enumerant" start="4992" end="5247" vendor="AMD"/>
    <ids type="enumerant" start="5248" end="5503" vendor="NVIDIA"/>
    <ids type="enumerant" start="5504" end="5567" vendor="Imagination"/>
    <ids type="enumerant" start="5568" end="5631" vendor="Intel"/>
    <ids type="enumerant" start="5632" end="5695" vendor="Google"/>
    <ids type="enumerant" start="5696" end="5823" vendor="Intel"/>
    <ids type="enumerant" start="5824" end="5951" vendor="Intel"/>
    <ids type="enumerant" start="5952" end="6015" vendor="Codeplay"/>
    <ids type="enumerant" start="6016" end="6079" vendor="Khronos"/>
    <ids type="enumerant" start="6080" end="6143" vendor="Intel"/>
    <ids type="enumerant" start="6144" end="6271" vendor="Intel"/>
    <ids type="enumerant" start="6272" end="6399" vendor="Huawei"/>
    <ids type="enumerant" start="6400" end="6463" vendor="Intel"/>
    <ids type="enumerant" start="6464" end="6527" vendor="Mikkosoft Productions"/>
    <ids type="enumerant" start="6528" end="6591" vendor="Codeplay"/>
    <ids type="enumerant" start="6592" end="6655" vendor="Saarland University"/>
    <ids type="enumerant" start="6656" end="6719" vendor="Meta"/>
    <ids type="enumerant" start="6720" end="6783" vendor="MediaTek"/>
    <ids type="enumerant" start="6784" end="6911" vendor="Intel"/>
    <ids type="enumerant" start="6912" end="6975" vendor="Valve"/>
    <ids type="enumerant" start="6976" end="7039" vendor="Broadcom"/>
    <ids type="enumerant" start="7040" end="7103" vendor="Samsung"/>
    <ids type="enumerant" start="7104" end="4294967295"/>

    <ids type="LoopControl" start="0" end="15" vendor="Khronos"/>
    <ids type="LoopControl" start="16" end="27" vendor="Intel"/>
    <ids type="LoopControl" start="28" end="28" vendor="Qualcomm"/>
    <ids type="LoopControl" start="29" end="30"/>
    <ids type="LoopControl" start="31" end="31" vendor="Khronos"/>

    <ids type="FunctionControl" start="0" end="15" vendor="Khronos"/>
    <ids type="FunctionControl" start="16" end="16" vendor="Intel"/>
    <ids type="FunctionControl" start="17" end="30"/>
    <ids type="FunctionControl" start="31" end="31" vendor="Khronos"/>

    <ids type="FPFastMathMode" start="0" end="15" vendor="Khronos"/>
    <ids type="FPFastMathMode" start="16" end="17" vendor="Intel"/>
    <ids type="FPFastMathMode" start="18" end="18" vendor="khronos"/>
    <ids type="FPFastMathMode" start="19" end="20" vendor="Broadcom"/>
    <ids type="FPFastMathMode" start="21" end="31"/>

    <ids type="MemoryOperand" start="0" end="15" vendor="Khronos"/>
    <ids type="MemoryOperand" start="16" end="18" vendor="Intel"/>
    <ids type="MemoryOperand" start="19" end="22" vendor="Arm"/>
    <ids type="MemoryOperand" start="23" end="30"/>
    <ids type="MemoryOperand" start="31" end="31" vendor="Khronos"/>

    <ids type="ImageOperand" start="0" end="15" vendor="Khronos"/>
    <ids type="ImageOperand" start="16" end="16" vendor="Nvidia"/>
    <ids type="ImageOperand" start="17" end="17" vendor="Google"/>
    <ids type="ImageOperand" start="18" end="30"/>
    <ids type="ImageOperand" start="31" end="31" vendor="Khronos"/>
</registry>
