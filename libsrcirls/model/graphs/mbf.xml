<net name="mbf" version="11">
<layers>
<layer id="0" name="n0" type="Parameter" version="opset1"><data shape="1,3,112,112" element_type="f32"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="1" name="n1" type="Const" version="opset1"><data element_type="f32" shape="" offset="3522832" size="4"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="2" name="n2" type="Const" version="opset1"><data element_type="f32" shape="" offset="3522836" size="4"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="3" name="n3" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="4" name="n4" type="Const" version="opset1"><data element_type="i8" shape="8,3,3,3,16" offset="1957008" size="3456"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="5" name="n5" type="Const" version="opset1"><data element_type="i32" shape="5" offset="3522840" size="20"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="6" name="n6" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="7" name="n7" type="Const" version="opset1"><data element_type="i32" shape="4" offset="3522860" size="16"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="8" name="n8" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="9" name="n9" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="10" name="n10" type="Const" version="opset1"><data element_type="f32" shape="" offset="3522876" size="4"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="11" name="n11" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="12" name="n12" type="Convolution" version="opset1"><data strides="2,2" dilations="1,1" pads_begin="1,1" pads_end="1,1"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="13" name="n13" type="Const" version="opset1"><data element_type="i32" shape="1,128,1,1" offset="1640928" size="512"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="14" name="n14" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="15" name="n15" type="Const" version="opset1"><data element_type="f32" shape="" offset="3522880" size="4"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="16" name="n16" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="17" name="n17" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="18" name="n18" type="Const" version="opset1"><data element_type="i8" shape="1,128,1,1" offset="2101952" size="128"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="19" name="n19" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="20" name="n20" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="21" name="n21" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="22" name="n22" type="Const" version="opset1"><data element_type="i8" shape="8,3,3,1,16" offset="2736176" size="1152"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="23" name="n23" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="24" name="n24" type="Const" version="opset1"><data element_type="i32" shape="5" offset="3522884" size="20"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="25" name="n25" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="26" name="n26" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="27" name="n27" type="Const" version="opset1"><data element_type="f32" shape="" offset="3522904" size="4"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="28" name="n28" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="29" name="n29" type="GroupConvolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="1,1" pads_end="1,1"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="30" name="n30" type="Const" version="opset1"><data element_type="i32" shape="1,128,1,1" offset="2755440" size="512"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="31" name="n31" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="32" name="n32" type="Const" version="opset1"><data element_type="f32" shape="" offset="3522908" size="4"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="33" name="n33" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="34" name="n34" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="35" name="n35" type="Const" version="opset1"><data element_type="i8" shape="1,128,1,1" offset="1615008" size="128"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="36" name="n36" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="37" name="n37" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="38" name="n38" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="39" name="n39" type="Const" version="opset1"><data element_type="f32" shape="" offset="3522912" size="4"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="40" name="n40" type="Const" version="opset1"><data element_type="f32" shape="" offset="3522916" size="4"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="41" name="n41" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="42" name="n42" type="Const" version="opset1"><data element_type="i8" shape="8,1,1,128,16" offset="1852848" size="16384"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="43" name="n43" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="44" name="n44" type="Const" version="opset1"><data element_type="i32" shape="4" offset="3522920" size="16"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="45" name="n45" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="46" name="n46" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="47" name="n47" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="48" name="n48" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="49" name="n49" type="Const" version="opset1"><data element_type="i32" shape="1,128,1,1" offset="2191664" size="512"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="50" name="n50" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="51" name="n51" type="Const" version="opset1"><data element_type="f32" shape="" offset="3522936" size="4"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="52" name="n52" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="53" name="n53" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="54" name="n54" type="Const" version="opset1"><data element_type="i8" shape="1,128,1,1" offset="2328016" size="128"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="55" name="n55" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="56" name="n56" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="57" name="n57" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="58" name="n58" type="Const" version="opset1"><data element_type="i8" shape="8,3,3,1,16" offset="2756064" size="1152"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="59" name="n59" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="60" name="n60" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="61" name="n61" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="62" name="n62" type="Const" version="opset1"><data element_type="f32" shape="" offset="3522940" size="4"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="63" name="n63" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="64" name="n64" type="GroupConvolution" version="opset1"><data strides="2,2" dilations="1,1" pads_begin="1,1" pads_end="1,1"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="65" name="n65" type="Const" version="opset1"><data element_type="i32" shape="1,128,1,1" offset="2106000" size="512"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="66" name="n66" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="67" name="n67" type="Const" version="opset1"><data element_type="f32" shape="" offset="3522944" size="4"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="68" name="n68" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="69" name="n69" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="70" name="n70" type="Const" version="opset1"><data element_type="i8" shape="1,128,1,1" offset="2571008" size="128"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="71" name="n71" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="72" name="n72" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="73" name="n73" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="74" name="n74" type="Const" version="opset1"><data element_type="f32" shape="" offset="3522948" size="4"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="75" name="n75" type="Const" version="opset1"><data element_type="f32" shape="" offset="3522952" size="4"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="76" name="n76" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="77" name="n77" type="Const" version="opset1"><data element_type="i8" shape="8,1,1,128,16" offset="2417792" size="16384"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="78" name="n78" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="79" name="n79" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="80" name="n80" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="81" name="n81" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="82" name="n82" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="83" name="n83" type="Const" version="opset1"><data element_type="i32" shape="1,128,1,1" offset="3162096" size="512"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="84" name="n84" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="85" name="n85" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="86" name="n86" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="87" name="n87" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="88" name="n88" type="Const" version="opset1"><data element_type="i8" shape="8,1,1,128,16" offset="2737648" size="16384"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="89" name="n89" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="90" name="n90" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="91" name="n91" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="92" name="n92" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="93" name="n93" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="94" name="n94" type="Const" version="opset1"><data element_type="i32" shape="1,128,1,1" offset="1637600" size="512"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="95" name="n95" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="96" name="n96" type="Const" version="opset1"><data element_type="f32" shape="" offset="3522956" size="4"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="97" name="n97" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="98" name="n98" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="99" name="n99" type="Const" version="opset1"><data element_type="i8" shape="1,128,1,1" offset="2417536" size="128"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="100" name="n100" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="101" name="n101" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="102" name="n102" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="103" name="n103" type="Const" version="opset1"><data element_type="i8" shape="8,3,3,1,16" offset="1633136" size="1152"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="104" name="n104" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="105" name="n105" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="106" name="n106" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="107" name="n107" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="108" name="n108" type="GroupConvolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="1,1" pads_end="1,1"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="109" name="n109" type="Const" version="opset1"><data element_type="i32" shape="1,128,1,1" offset="2193136" size="512"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="110" name="n110" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="111" name="n111" type="Const" version="opset1"><data element_type="f32" shape="" offset="3522960" size="4"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="112" name="n112" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="113" name="n113" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="114" name="n114" type="Const" version="opset1"><data element_type="i8" shape="1,128,1,1" offset="2035552" size="128"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="115" name="n115" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="116" name="n116" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="117" name="n117" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="118" name="n118" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="119" name="n119" type="Const" version="opset1"><data element_type="i8" shape="8,1,1,128,16" offset="3455984" size="16384"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="120" name="n120" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="121" name="n121" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="122" name="n122" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="123" name="n123" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="124" name="n124" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="125" name="n125" type="Const" version="opset1"><data element_type="i32" shape="1,128,1,1" offset="2195920" size="512"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="126" name="n126" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="127" name="n127" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="128" name="n128" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="129" name="n129" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="130" name="n130" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="131" name="n131" type="Const" version="opset1"><data element_type="i8" shape="8,1,1,128,16" offset="2106624" size="16384"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="132" name="n132" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="133" name="n133" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="134" name="n134" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="135" name="n135" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="136" name="n136" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="137" name="n137" type="Const" version="opset1"><data element_type="i32" shape="1,128,1,1" offset="2192512" size="512"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="138" name="n138" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="139" name="n139" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="140" name="n140" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="141" name="n141" type="Const" version="opset1"><data element_type="i8" shape="1,128,1,1" offset="1961904" size="128"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="142" name="n142" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="143" name="n143" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="144" name="n144" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="145" name="n145" type="Const" version="opset1"><data element_type="i8" shape="8,3,3,1,16" offset="2190112" size="1152"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="146" name="n146" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="147" name="n147" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="148" name="n148" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="149" name="n149" type="Const" version="opset1"><data element_type="f32" shape="" offset="3522964" size="4"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="150" name="n150" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="151" name="n151" type="GroupConvolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="1,1" pads_end="1,1"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="152" name="n152" type="Const" version="opset1"><data element_type="i32" shape="1,128,1,1" offset="1707232" size="512"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="153" name="n153" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="154" name="n154" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="155" name="n155" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="156" name="n156" type="Const" version="opset1"><data element_type="i8" shape="1,128,1,1" offset="3232320" size="128"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="157" name="n157" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="158" name="n158" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="159" name="n159" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="160" name="n160" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="161" name="n161" type="Const" version="opset1"><data element_type="i8" shape="8,1,1,128,16" offset="3233824" size="16384"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="162" name="n162" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="163" name="n163" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="164" name="n164" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="165" name="n165" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="166" name="n166" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="167" name="n167" type="Const" version="opset1"><data element_type="i32" shape="1,128,1,1" offset="1614144" size="512"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="168" name="n168" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="169" name="n169" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="170" name="n170" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="171" name="n171" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="172" name="n172" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="173" name="n173" type="Const" version="opset1"><data element_type="i8" shape="8,1,1,128,16" offset="1616400" size="16384"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="174" name="n174" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="175" name="n175" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="176" name="n176" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="177" name="n177" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="178" name="n178" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="179" name="n179" type="Const" version="opset1"><data element_type="i32" shape="1,128,1,1" offset="2668672" size="512"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="180" name="n180" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="181" name="n181" type="Const" version="opset1"><data element_type="f32" shape="" offset="3522968" size="4"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="182" name="n182" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="183" name="n183" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="184" name="n184" type="Const" version="opset1"><data element_type="i8" shape="1,128,1,1" offset="2437008" size="128"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="185" name="n185" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="186" name="n186" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="187" name="n187" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="188" name="n188" type="Const" version="opset1"><data element_type="i8" shape="8,3,3,1,16" offset="2034256" size="1152"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="189" name="n189" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="190" name="n190" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="191" name="n191" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="192" name="n192" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="193" name="n193" type="GroupConvolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="1,1" pads_end="1,1"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="194" name="n194" type="Const" version="opset1"><data element_type="i32" shape="1,128,1,1" offset="3317616" size="512"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="195" name="n195" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="196" name="n196" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="197" name="n197" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="198" name="n198" type="Const" version="opset1"><data element_type="i8" shape="1,128,1,1" offset="2191408" size="128"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="199" name="n199" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="200" name="n200" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="201" name="n201" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="202" name="n202" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="203" name="n203" type="Const" version="opset1"><data element_type="i8" shape="8,1,1,128,16" offset="1938208" size="16384"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="204" name="n204" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="205" name="n205" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="206" name="n206" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="207" name="n207" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="208" name="n208" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="209" name="n209" type="Const" version="opset1"><data element_type="i32" shape="1,128,1,1" offset="3231456" size="512"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="210" name="n210" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="211" name="n211" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="212" name="n212" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="213" name="n213" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="214" name="n214" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="215" name="n215" type="Const" version="opset1"><data element_type="i8" shape="8,1,1,128,16" offset="2333568" size="16384"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="216" name="n216" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="217" name="n217" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="218" name="n218" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="219" name="n219" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="220" name="n220" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="221" name="n221" type="Const" version="opset1"><data element_type="i32" shape="1,128,1,1" offset="1954992" size="512"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="222" name="n222" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="223" name="n223" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="224" name="n224" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="225" name="n225" type="Const" version="opset1"><data element_type="i8" shape="1,128,1,1" offset="2332816" size="128"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="226" name="n226" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="227" name="n227" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="228" name="n228" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="229" name="n229" type="Const" version="opset1"><data element_type="i8" shape="8,3,3,1,16" offset="1960608" size="1152"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="230" name="n230" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="231" name="n231" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="232" name="n232" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="233" name="n233" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="234" name="n234" type="GroupConvolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="1,1" pads_end="1,1"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="235" name="n235" type="Const" version="opset1"><data element_type="i32" shape="1,128,1,1" offset="2994304" size="512"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="236" name="n236" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="237" name="n237" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="238" name="n238" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="239" name="n239" type="Const" version="opset1"><data element_type="i8" shape="1,128,1,1" offset="2989440" size="128"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="240" name="n240" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="241" name="n241" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="242" name="n242" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="243" name="n243" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="244" name="n244" type="Const" version="opset1"><data element_type="i8" shape="8,1,1,128,16" offset="2644144" size="16384"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="245" name="n245" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="246" name="n246" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="247" name="n247" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="248" name="n248" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="249" name="n249" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="250" name="n250" type="Const" version="opset1"><data element_type="i32" shape="1,128,1,1" offset="2502944" size="512"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="251" name="n251" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="252" name="n252" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="253" name="n253" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="254" name="n254" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="255" name="n255" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="256" name="n256" type="Const" version="opset1"><data element_type="i8" shape="16,1,1,128,16" offset="2889712" size="32768"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="257" name="n257" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="258" name="n258" type="Const" version="opset1"><data element_type="i32" shape="4" offset="3522972" size="16"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="259" name="n259" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="260" name="n260" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="261" name="n261" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="262" name="n262" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="263" name="n263" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="1715584" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="264" name="n264" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="265" name="n265" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="266" name="n266" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="267" name="n267" type="Const" version="opset1"><data element_type="i8" shape="1,256,1,1" offset="2755056" size="256"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="268" name="n268" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="269" name="n269" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="270" name="n270" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="271" name="n271" type="Const" version="opset1"><data element_type="i8" shape="16,3,3,1,16" offset="2434320" size="2304"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="272" name="n272" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="273" name="n273" type="Const" version="opset1"><data element_type="i32" shape="5" offset="3522988" size="20"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="274" name="n274" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="275" name="n275" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="276" name="n276" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="277" name="n277" type="GroupConvolution" version="opset1"><data strides="2,2" dilations="1,1" pads_begin="1,1" pads_end="1,1"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="278" name="n278" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="1936560" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="279" name="n279" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="280" name="n280" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="281" name="n281" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="282" name="n282" type="Const" version="opset1"><data element_type="i8" shape="1,256,1,1" offset="1712656" size="256"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="283" name="n283" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="284" name="n284" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="285" name="n285" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="286" name="n286" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="287" name="n287" type="Const" version="opset1"><data element_type="i8" shape="16,1,1,256,16" offset="1641552" size="65536"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="288" name="n288" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="289" name="n289" type="Const" version="opset1"><data element_type="i32" shape="4" offset="3523008" size="16"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="290" name="n290" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="291" name="n291" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="292" name="n292" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="293" name="n293" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="294" name="n294" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="3472544" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="295" name="n295" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="296" name="n296" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="297" name="n297" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="298" name="n298" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="299" name="n299" type="Const" version="opset1"><data element_type="i8" shape="16,1,1,256,16" offset="2669504" size="65536"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="300" name="n300" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="301" name="n301" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="302" name="n302" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="303" name="n303" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="304" name="n304" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="305" name="n305" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="2569872" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="306" name="n306" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="307" name="n307" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="308" name="n308" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="309" name="n309" type="Const" version="opset1"><data element_type="i8" shape="1,256,1,1" offset="2992784" size="256"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="310" name="n310" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="311" name="n311" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="312" name="n312" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="313" name="n313" type="Const" version="opset1"><data element_type="i8" shape="16,3,3,1,16" offset="1782864" size="2304"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="314" name="n314" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="315" name="n315" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="316" name="n316" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="317" name="n317" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="318" name="n318" type="GroupConvolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="1,1" pads_end="1,1"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="319" name="n319" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="2993168" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="320" name="n320" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="321" name="n321" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="322" name="n322" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="323" name="n323" type="Const" version="opset1"><data element_type="i8" shape="1,256,1,1" offset="2124048" size="256"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="324" name="n324" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="325" name="n325" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="326" name="n326" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="327" name="n327" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="328" name="n328" type="Const" version="opset1"><data element_type="i8" shape="16,1,1,256,16" offset="1968576" size="65536"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="329" name="n329" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="330" name="n330" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="331" name="n331" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="332" name="n332" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="333" name="n333" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="334" name="n334" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="2639536" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="335" name="n335" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="336" name="n336" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="337" name="n337" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="338" name="n338" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="339" name="n339" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="340" name="n340" type="Const" version="opset1"><data element_type="i8" shape="16,1,1,256,16" offset="2437264" size="65536"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="341" name="n341" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="342" name="n342" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="343" name="n343" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="344" name="n344" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="345" name="n345" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="346" name="n346" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="2989696" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="347" name="n347" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="348" name="n348" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="349" name="n349" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="350" name="n350" type="Const" version="opset1"><data element_type="i8" shape="1,256,1,1" offset="2638672" size="256"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="351" name="n351" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="352" name="n352" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="353" name="n353" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="354" name="n354" type="Const" version="opset1"><data element_type="i8" shape="16,3,3,1,16" offset="1634688" size="2304"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="355" name="n355" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="356" name="n356" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="357" name="n357" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="358" name="n358" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="359" name="n359" type="GroupConvolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="1,1" pads_end="1,1"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="360" name="n360" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="1615264" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="361" name="n361" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="362" name="n362" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="363" name="n363" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="364" name="n364" type="Const" version="opset1"><data element_type="i8" shape="1,256,1,1" offset="2503808" size="256"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="365" name="n365" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="366" name="n366" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="367" name="n367" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="368" name="n368" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="369" name="n369" type="Const" version="opset1"><data element_type="i8" shape="16,1,1,256,16" offset="2997072" size="65536"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="370" name="n370" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="371" name="n371" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="372" name="n372" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="373" name="n373" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="374" name="n374" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="375" name="n375" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="3451472" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="376" name="n376" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="377" name="n377" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="378" name="n378" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="379" name="n379" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="380" name="n380" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="381" name="n381" type="Const" version="opset1"><data element_type="i8" shape="16,1,1,256,16" offset="1716720" size="65536"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="382" name="n382" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="383" name="n383" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="384" name="n384" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="385" name="n385" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="386" name="n386" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="387" name="n387" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="2641152" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="388" name="n388" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="389" name="n389" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="390" name="n390" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="391" name="n391" type="Const" version="opset1"><data element_type="i8" shape="1,256,1,1" offset="3233440" size="256"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="392" name="n392" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="393" name="n393" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="394" name="n394" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="395" name="n395" type="Const" version="opset1"><data element_type="i8" shape="16,3,3,1,16" offset="1638224" size="2304"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="396" name="n396" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="397" name="n397" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="398" name="n398" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="399" name="n399" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="400" name="n400" type="GroupConvolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="1,1" pads_end="1,1"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="401" name="n401" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="2667056" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="402" name="n402" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="403" name="n403" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="404" name="n404" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="405" name="n405" type="Const" version="opset1"><data element_type="i8" shape="1,256,1,1" offset="2123664" size="256"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="406" name="n406" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="407" name="n407" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="408" name="n408" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="409" name="n409" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="410" name="n410" type="Const" version="opset1"><data element_type="i8" shape="16,1,1,256,16" offset="2922624" size="65536"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="411" name="n411" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="412" name="n412" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="413" name="n413" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="414" name="n414" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="415" name="n415" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="416" name="n416" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="2104656" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="417" name="n417" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="418" name="n418" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="419" name="n419" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="420" name="n420" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="421" name="n421" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="422" name="n422" type="Const" version="opset1"><data element_type="i8" shape="16,1,1,256,16" offset="3251936" size="65536"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="423" name="n423" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="424" name="n424" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="425" name="n425" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="426" name="n426" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="427" name="n427" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="428" name="n428" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="1965152" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="429" name="n429" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="430" name="n430" type="Const" version="opset1"><data element_type="f32" shape="" offset="3523024" size="4"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="431" name="n431" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="432" name="n432" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="433" name="n433" type="Const" version="opset1"><data element_type="i8" shape="1,256,1,1" offset="2991968" size="256"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="434" name="n434" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="435" name="n435" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="436" name="n436" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="437" name="n437" type="Const" version="opset1"><data element_type="i8" shape="16,3,3,1,16" offset="3162944" size="2304"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="438" name="n438" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="439" name="n439" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="440" name="n440" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="441" name="n441" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="442" name="n442" type="GroupConvolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="1,1" pads_end="1,1"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="443" name="n443" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="2888576" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="444" name="n444" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="445" name="n445" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="446" name="n446" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="447" name="n447" type="Const" version="opset1"><data element_type="i8" shape="1,256,1,1" offset="1936176" size="256"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="448" name="n448" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="449" name="n449" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="450" name="n450" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="451" name="n451" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="452" name="n452" type="Const" version="opset1"><data element_type="i8" shape="16,1,1,256,16" offset="2124432" size="65536"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="453" name="n453" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="454" name="n454" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="455" name="n455" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="456" name="n456" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="457" name="n457" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="458" name="n458" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="3250592" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="459" name="n459" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="460" name="n460" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="461" name="n461" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="462" name="n462" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="463" name="n463" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="464" name="n464" type="Const" version="opset1"><data element_type="i8" shape="16,1,1,256,16" offset="2504192" size="65536"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="465" name="n465" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="466" name="n466" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="467" name="n467" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="468" name="n468" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="469" name="n469" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="470" name="n470" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="2665664" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="471" name="n471" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="472" name="n472" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="473" name="n473" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="474" name="n474" type="Const" version="opset1"><data element_type="i8" shape="1,256,1,1" offset="1613248" size="256"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="475" name="n475" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="476" name="n476" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="477" name="n477" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="478" name="n478" type="Const" version="opset1"><data element_type="i8" shape="16,3,3,1,16" offset="2102208" size="2304"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="479" name="n479" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="480" name="n480" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="481" name="n481" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="482" name="n482" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="483" name="n483" type="GroupConvolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="1,1" pads_end="1,1"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="484" name="n484" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="2995168" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="485" name="n485" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="486" name="n486" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="487" name="n487" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="488" name="n488" type="Const" version="opset1"><data element_type="i8" shape="1,256,1,1" offset="1955856" size="256"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="489" name="n489" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="490" name="n490" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="491" name="n491" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="492" name="n492" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="493" name="n493" type="Const" version="opset1"><data element_type="i8" shape="16,1,1,256,16" offset="2351856" size="65536"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="494" name="n494" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="495" name="n495" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="496" name="n496" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="497" name="n497" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="498" name="n498" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="499" name="n499" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="2330000" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="500" name="n500" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="501" name="n501" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="502" name="n502" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="503" name="n503" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="504" name="n504" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="505" name="n505" type="Const" version="opset1"><data element_type="i8" shape="16,1,1,256,16" offset="3165776" size="65536"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="506" name="n506" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="507" name="n507" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="508" name="n508" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="509" name="n509" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="510" name="n510" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="511" name="n511" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="1963504" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="512" name="n512" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="513" name="n513" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="514" name="n514" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="515" name="n515" type="Const" version="opset1"><data element_type="i8" shape="1,256,1,1" offset="1869616" size="256"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="516" name="n516" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="517" name="n517" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="518" name="n518" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="519" name="n519" type="Const" version="opset1"><data element_type="i8" shape="16,3,3,1,16" offset="3453296" size="2304"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="520" name="n520" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="521" name="n521" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="522" name="n522" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="523" name="n523" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="524" name="n524" type="GroupConvolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="1,1" pads_end="1,1"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="525" name="n525" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="1962160" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="526" name="n526" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="527" name="n527" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="528" name="n528" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="529" name="n529" type="Const" version="opset1"><data element_type="i8" shape="1,256,1,1" offset="3165392" size="256"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="530" name="n530" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="531" name="n531" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="532" name="n532" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="533" name="n533" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="534" name="n534" type="Const" version="opset1"><data element_type="i8" shape="16,1,1,256,16" offset="2572752" size="65536"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="535" name="n535" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="536" name="n536" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="537" name="n537" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="538" name="n538" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="539" name="n539" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="540" name="n540" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="2990832" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="541" name="n541" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="542" name="n542" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="543" name="n543" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="544" name="n544" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="545" name="n545" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="546" name="n546" type="Const" version="opset1"><data element_type="i8" shape="32,1,1,256,16" offset="2757360" size="131072"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="547" name="n547" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="548" name="n548" type="Const" version="opset1"><data element_type="i32" shape="4" offset="3523028" size="16"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="549" name="n549" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="550" name="n550" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="551" name="n551" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="552" name="n552" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="553" name="n553" type="Const" version="opset1"><data element_type="i32" shape="1,512,1,1" offset="1713424" size="2048"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="554" name="n554" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="555" name="n555" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="556" name="n556" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="557" name="n557" type="Const" version="opset1"><data element_type="i8" shape="1,512,1,1" offset="3319616" size="512"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="558" name="n558" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="559" name="n559" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="560" name="n560" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="561" name="n561" type="Const" version="opset1"><data element_type="i8" shape="32,3,3,1,16" offset="2660912" size="4608"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="562" name="n562" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="563" name="n563" type="Const" version="opset1"><data element_type="i32" shape="5" offset="3523044" size="20"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="564" name="n564" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="565" name="n565" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="566" name="n566" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="567" name="n567" type="GroupConvolution" version="opset1"><data strides="2,2" dilations="1,1" pads_begin="1,1" pads_end="1,1"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="568" name="n568" type="Const" version="opset1"><data element_type="i32" shape="1,512,1,1" offset="1710496" size="2048"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="569" name="n569" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="570" name="n570" type="Const" version="opset1"><data element_type="f32" shape="" offset="3523064" size="4"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="571" name="n571" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="572" name="n572" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="573" name="n573" type="Const" version="opset1"><data element_type="i8" shape="1,512,1,1" offset="1612608" size="512"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="574" name="n574" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="575" name="n575" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="576" name="n576" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="577" name="n577" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="578" name="n578" type="Const" version="opset1"><data element_type="i8" shape="16,1,1,512,16" offset="3320256" size="131072"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="579" name="n579" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="580" name="n580" type="Const" version="opset1"><data element_type="i32" shape="4" offset="3523068" size="16"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="581" name="n581" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="582" name="n582" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="583" name="n583" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="584" name="n584" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="585" name="n585" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="1967440" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="586" name="n586" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="587" name="n587" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="588" name="n588" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="589" name="n589" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="590" name="n590" type="Const" version="opset1"><data element_type="i8" shape="16,1,1,256,16" offset="1870496" size="65536"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="591" name="n591" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="592" name="n592" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="593" name="n593" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="594" name="n594" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="595" name="n595" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="596" name="n596" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="2642768" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="597" name="n597" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="598" name="n598" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="599" name="n599" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="600" name="n600" type="Const" version="opset1"><data element_type="i8" shape="1,256,1,1" offset="2329616" size="256"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="601" name="n601" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="602" name="n602" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="603" name="n603" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="604" name="n604" type="Const" version="opset1"><data element_type="i8" shape="16,3,3,1,16" offset="1610160" size="2304"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="605" name="n605" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="606" name="n606" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="607" name="n607" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="608" name="n608" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="609" name="n609" type="GroupConvolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="1,1" pads_end="1,1"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="610" name="n610" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="3318480" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="611" name="n611" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="612" name="n612" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="613" name="n613" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="614" name="n614" type="Const" version="opset1"><data element_type="i8" shape="1,256,1,1" offset="2754176" size="256"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="615" name="n615" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="616" name="n616" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="617" name="n617" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="618" name="n618" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="619" name="n619" type="Const" version="opset1"><data element_type="i8" shape="16,1,1,256,16" offset="1785808" size="65536"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="620" name="n620" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="621" name="n621" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="622" name="n622" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="623" name="n623" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="624" name="n624" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="625" name="n625" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="2331296" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="626" name="n626" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="627" name="n627" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="628" name="n628" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="629" name="n629" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="630" name="n630" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="631" name="n631" type="Const" version="opset1"><data element_type="i8" shape="16,1,1,256,16" offset="2036032" size="65536"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="632" name="n632" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="633" name="n633" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="634" name="n634" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="635" name="n635" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="636" name="n636" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="637" name="n637" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="2328480" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="638" name="n638" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="639" name="n639" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="640" name="n640" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="641" name="n641" type="Const" version="opset1"><data element_type="i8" shape="1,256,1,1" offset="2332432" size="256"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="642" name="n642" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="643" name="n643" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="644" name="n644" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="645" name="n645" type="Const" version="opset1"><data element_type="i8" shape="16,3,3,1,16" offset="1708048" size="2304"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="646" name="n646" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="647" name="n647" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="648" name="n648" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="649" name="n649" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="650" name="n650" type="GroupConvolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="1,1" pads_end="1,1"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="651" name="n651" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="2988304" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="652" name="n652" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="653" name="n653" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="654" name="n654" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="655" name="n655" type="Const" version="opset1"><data element_type="i8" shape="1,256,1,1" offset="1713040" size="256"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="656" name="n656" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="657" name="n657" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="658" name="n658" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="659" name="n659" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="660" name="n660" type="Const" version="opset1"><data element_type="i8" shape="16,1,1,256,16" offset="3062752" size="65536"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="661" name="n661" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="662" name="n662" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="663" name="n663" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="664" name="n664" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="665" name="n665" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="666" name="n666" type="Const" version="opset1"><data element_type="i32" shape="1,256,1,1" offset="2350720" size="1024"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="667" name="n667" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="668" name="n668" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="669" name="n669" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="670" name="n670" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="671" name="n671" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="672" name="n672" type="Const" version="opset1"><data element_type="i8" shape="32,1,1,256,16" offset="2196800" size="131072"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="673" name="n673" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="674" name="n674" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="675" name="n675" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="676" name="n676" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="677" name="n677" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="678" name="n678" type="Const" version="opset1"><data element_type="i32" shape="1,512,1,1" offset="2193760" size="2048"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="679" name="n679" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="680" name="n680" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="681" name="n681" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="682" name="n682" type="Const" version="opset1"><data element_type="i8" shape="1,512,1,1" offset="1851952" size="512"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="683" name="n683" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="684" name="n684" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="685" name="n685" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="686" name="n686" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="687" name="n687" type="Const" version="opset1"><data element_type="i8" shape="4,1,1,512,16" offset="3128432" size="32768"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="688" name="n688" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="689" name="n689" type="Const" version="opset1"><data element_type="i32" shape="4" offset="3523084" size="16"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="690" name="n690" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="691" name="n691" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="692" name="n692" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="693" name="n693" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="694" name="n694" type="Const" version="opset1"><data element_type="i32" shape="1,64,1,1" offset="3232816" size="256"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="695" name="n695" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="696" name="n696" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="697" name="n697" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="698" name="n698" type="Const" version="opset1"><data element_type="i8" shape="1,64,1,1" offset="1707856" size="64"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="699" name="n699" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="700" name="n700" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="701" name="n701" type="PReLU" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="702" name="n702" type="Const" version="opset1"><data element_type="i32" shape="4" offset="3523100" size="16"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="703" name="n703" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="704" name="n704" type="FakeQuantize" version="opset1"><data levels="256"/><input><port id="1"/><port id="2"/><port id="3"/><port id="4"/><port id="5"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="705" name="n705" type="Const" version="opset1"><data element_type="i8" shape="32,1,1,3136,16" offset="3888" size="1605632"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="706" name="n706" type="Transpose" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="707" name="n707" type="Const" version="opset1"><data element_type="i32" shape="4" offset="3523116" size="16"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="708" name="n708" type="Reshape" version="opset1"><data special_zero="false"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="709" name="n709" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="710" name="n710" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="711" name="n711" type="Convolution" version="opset1"><data strides="1,1" dilations="1,1" pads_begin="0,0" pads_end="0,0"/><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="712" name="n712" type="Const" version="opset1"><data element_type="i32" shape="1,512,1,1" offset="1728" size="2048"/><output><port id="0" precision="FP32"/></output></layer>
<layer id="713" name="n713" type="Convert" version="opset1"><data destination_type="f32"/><input><port id="1"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="714" name="n714" type="Multiply" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="715" name="n715" type="Add" version="opset1"><input><port id="1"/><port id="2"/></input><output><port id="0" precision="FP32"/></output></layer>
<layer id="716" name="n716" type="Result" version="opset1"><input><port id="1"/></input></layer>
</layers>
<edges>
<edge from-layer="0" from-port="0" to-layer="3" to-port="1"/>
<edge from-layer="1" from-port="0" to-layer="3" to-port="2"/>
<edge from-layer="2" from-port="0" to-layer="3" to-port="3"/>
<edge from-layer="1" from-port="0" to-layer="3" to-port="4"/>
<edge from-layer="2" from-port="0" to-layer="3" to-port="5"/>
<edge from-layer="4" from-port="0" to-layer="6" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="6" to-port="2"/>
<edge from-layer="6" from-port="0" to-layer="8" to-port="1"/>
<edge from-layer="7" from-port="0" to-layer="8" to-port="2"/>
<edge from-layer="8" from-port="0" to-layer="9" to-port="1"/>
<edge from-layer="9" from-port="0" to-layer="11" to-port="1"/>
<edge from-layer="10" from-port="0" to-layer="11" to-port="2"/>
<edge from-layer="3" from-port="0" to-layer="12" to-port="1"/>
<edge from-layer="11" from-port="0" to-layer="12" to-port="2"/>
<edge from-layer="13" from-port="0" to-layer="14" to-port="1"/>
<edge from-layer="14" from-port="0" to-layer="16" to-port="1"/>
<edge from-layer="15" from-port="0" to-layer="16" to-port="2"/>
<edge from-layer="12" from-port="0" to-layer="17" to-port="1"/>
<edge from-layer="16" from-port="0" to-layer="17" to-port="2"/>
<edge from-layer="18" from-port="0" to-layer="19" to-port="1"/>
<edge from-layer="19" from-port="0" to-layer="20" to-port="1"/>
<edge from-layer="10" from-port="0" to-layer="20" to-port="2"/>
<edge from-layer="17" from-port="0" to-layer="21" to-port="1"/>
<edge from-layer="20" from-port="0" to-layer="21" to-port="2"/>
<edge from-layer="22" from-port="0" to-layer="23" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="23" to-port="2"/>
<edge from-layer="23" from-port="0" to-layer="25" to-port="1"/>
<edge from-layer="24" from-port="0" to-layer="25" to-port="2"/>
<edge from-layer="25" from-port="0" to-layer="26" to-port="1"/>
<edge from-layer="26" from-port="0" to-layer="28" to-port="1"/>
<edge from-layer="27" from-port="0" to-layer="28" to-port="2"/>
<edge from-layer="21" from-port="0" to-layer="29" to-port="1"/>
<edge from-layer="28" from-port="0" to-layer="29" to-port="2"/>
<edge from-layer="30" from-port="0" to-layer="31" to-port="1"/>
<edge from-layer="31" from-port="0" to-layer="33" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="33" to-port="2"/>
<edge from-layer="29" from-port="0" to-layer="34" to-port="1"/>
<edge from-layer="33" from-port="0" to-layer="34" to-port="2"/>
<edge from-layer="35" from-port="0" to-layer="36" to-port="1"/>
<edge from-layer="36" from-port="0" to-layer="37" to-port="1"/>
<edge from-layer="10" from-port="0" to-layer="37" to-port="2"/>
<edge from-layer="34" from-port="0" to-layer="38" to-port="1"/>
<edge from-layer="37" from-port="0" to-layer="38" to-port="2"/>
<edge from-layer="38" from-port="0" to-layer="41" to-port="1"/>
<edge from-layer="39" from-port="0" to-layer="41" to-port="2"/>
<edge from-layer="40" from-port="0" to-layer="41" to-port="3"/>
<edge from-layer="39" from-port="0" to-layer="41" to-port="4"/>
<edge from-layer="40" from-port="0" to-layer="41" to-port="5"/>
<edge from-layer="42" from-port="0" to-layer="43" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="43" to-port="2"/>
<edge from-layer="43" from-port="0" to-layer="45" to-port="1"/>
<edge from-layer="44" from-port="0" to-layer="45" to-port="2"/>
<edge from-layer="45" from-port="0" to-layer="46" to-port="1"/>
<edge from-layer="46" from-port="0" to-layer="47" to-port="1"/>
<edge from-layer="10" from-port="0" to-layer="47" to-port="2"/>
<edge from-layer="41" from-port="0" to-layer="48" to-port="1"/>
<edge from-layer="47" from-port="0" to-layer="48" to-port="2"/>
<edge from-layer="49" from-port="0" to-layer="50" to-port="1"/>
<edge from-layer="50" from-port="0" to-layer="52" to-port="1"/>
<edge from-layer="51" from-port="0" to-layer="52" to-port="2"/>
<edge from-layer="48" from-port="0" to-layer="53" to-port="1"/>
<edge from-layer="52" from-port="0" to-layer="53" to-port="2"/>
<edge from-layer="54" from-port="0" to-layer="55" to-port="1"/>
<edge from-layer="55" from-port="0" to-layer="56" to-port="1"/>
<edge from-layer="10" from-port="0" to-layer="56" to-port="2"/>
<edge from-layer="53" from-port="0" to-layer="57" to-port="1"/>
<edge from-layer="56" from-port="0" to-layer="57" to-port="2"/>
<edge from-layer="58" from-port="0" to-layer="59" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="59" to-port="2"/>
<edge from-layer="59" from-port="0" to-layer="60" to-port="1"/>
<edge from-layer="24" from-port="0" to-layer="60" to-port="2"/>
<edge from-layer="60" from-port="0" to-layer="61" to-port="1"/>
<edge from-layer="61" from-port="0" to-layer="63" to-port="1"/>
<edge from-layer="62" from-port="0" to-layer="63" to-port="2"/>
<edge from-layer="57" from-port="0" to-layer="64" to-port="1"/>
<edge from-layer="63" from-port="0" to-layer="64" to-port="2"/>
<edge from-layer="65" from-port="0" to-layer="66" to-port="1"/>
<edge from-layer="66" from-port="0" to-layer="68" to-port="1"/>
<edge from-layer="67" from-port="0" to-layer="68" to-port="2"/>
<edge from-layer="64" from-port="0" to-layer="69" to-port="1"/>
<edge from-layer="68" from-port="0" to-layer="69" to-port="2"/>
<edge from-layer="70" from-port="0" to-layer="71" to-port="1"/>
<edge from-layer="71" from-port="0" to-layer="72" to-port="1"/>
<edge from-layer="10" from-port="0" to-layer="72" to-port="2"/>
<edge from-layer="69" from-port="0" to-layer="73" to-port="1"/>
<edge from-layer="72" from-port="0" to-layer="73" to-port="2"/>
<edge from-layer="73" from-port="0" to-layer="76" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="76" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="76" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="76" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="76" to-port="5"/>
<edge from-layer="77" from-port="0" to-layer="78" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="78" to-port="2"/>
<edge from-layer="78" from-port="0" to-layer="79" to-port="1"/>
<edge from-layer="44" from-port="0" to-layer="79" to-port="2"/>
<edge from-layer="79" from-port="0" to-layer="80" to-port="1"/>
<edge from-layer="80" from-port="0" to-layer="81" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="81" to-port="2"/>
<edge from-layer="76" from-port="0" to-layer="82" to-port="1"/>
<edge from-layer="81" from-port="0" to-layer="82" to-port="2"/>
<edge from-layer="83" from-port="0" to-layer="84" to-port="1"/>
<edge from-layer="84" from-port="0" to-layer="85" to-port="1"/>
<edge from-layer="15" from-port="0" to-layer="85" to-port="2"/>
<edge from-layer="82" from-port="0" to-layer="86" to-port="1"/>
<edge from-layer="85" from-port="0" to-layer="86" to-port="2"/>
<edge from-layer="86" from-port="0" to-layer="87" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="87" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="87" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="87" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="87" to-port="5"/>
<edge from-layer="88" from-port="0" to-layer="89" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="89" to-port="2"/>
<edge from-layer="89" from-port="0" to-layer="90" to-port="1"/>
<edge from-layer="44" from-port="0" to-layer="90" to-port="2"/>
<edge from-layer="90" from-port="0" to-layer="91" to-port="1"/>
<edge from-layer="91" from-port="0" to-layer="92" to-port="1"/>
<edge from-layer="67" from-port="0" to-layer="92" to-port="2"/>
<edge from-layer="87" from-port="0" to-layer="93" to-port="1"/>
<edge from-layer="92" from-port="0" to-layer="93" to-port="2"/>
<edge from-layer="94" from-port="0" to-layer="95" to-port="1"/>
<edge from-layer="95" from-port="0" to-layer="97" to-port="1"/>
<edge from-layer="96" from-port="0" to-layer="97" to-port="2"/>
<edge from-layer="93" from-port="0" to-layer="98" to-port="1"/>
<edge from-layer="97" from-port="0" to-layer="98" to-port="2"/>
<edge from-layer="99" from-port="0" to-layer="100" to-port="1"/>
<edge from-layer="100" from-port="0" to-layer="101" to-port="1"/>
<edge from-layer="10" from-port="0" to-layer="101" to-port="2"/>
<edge from-layer="98" from-port="0" to-layer="102" to-port="1"/>
<edge from-layer="101" from-port="0" to-layer="102" to-port="2"/>
<edge from-layer="103" from-port="0" to-layer="104" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="104" to-port="2"/>
<edge from-layer="104" from-port="0" to-layer="105" to-port="1"/>
<edge from-layer="24" from-port="0" to-layer="105" to-port="2"/>
<edge from-layer="105" from-port="0" to-layer="106" to-port="1"/>
<edge from-layer="106" from-port="0" to-layer="107" to-port="1"/>
<edge from-layer="62" from-port="0" to-layer="107" to-port="2"/>
<edge from-layer="102" from-port="0" to-layer="108" to-port="1"/>
<edge from-layer="107" from-port="0" to-layer="108" to-port="2"/>
<edge from-layer="109" from-port="0" to-layer="110" to-port="1"/>
<edge from-layer="110" from-port="0" to-layer="112" to-port="1"/>
<edge from-layer="111" from-port="0" to-layer="112" to-port="2"/>
<edge from-layer="108" from-port="0" to-layer="113" to-port="1"/>
<edge from-layer="112" from-port="0" to-layer="113" to-port="2"/>
<edge from-layer="114" from-port="0" to-layer="115" to-port="1"/>
<edge from-layer="115" from-port="0" to-layer="116" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="116" to-port="2"/>
<edge from-layer="113" from-port="0" to-layer="117" to-port="1"/>
<edge from-layer="116" from-port="0" to-layer="117" to-port="2"/>
<edge from-layer="117" from-port="0" to-layer="118" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="118" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="118" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="118" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="118" to-port="5"/>
<edge from-layer="119" from-port="0" to-layer="120" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="120" to-port="2"/>
<edge from-layer="120" from-port="0" to-layer="121" to-port="1"/>
<edge from-layer="44" from-port="0" to-layer="121" to-port="2"/>
<edge from-layer="121" from-port="0" to-layer="122" to-port="1"/>
<edge from-layer="122" from-port="0" to-layer="123" to-port="1"/>
<edge from-layer="67" from-port="0" to-layer="123" to-port="2"/>
<edge from-layer="118" from-port="0" to-layer="124" to-port="1"/>
<edge from-layer="123" from-port="0" to-layer="124" to-port="2"/>
<edge from-layer="125" from-port="0" to-layer="126" to-port="1"/>
<edge from-layer="126" from-port="0" to-layer="127" to-port="1"/>
<edge from-layer="96" from-port="0" to-layer="127" to-port="2"/>
<edge from-layer="124" from-port="0" to-layer="128" to-port="1"/>
<edge from-layer="127" from-port="0" to-layer="128" to-port="2"/>
<edge from-layer="86" from-port="0" to-layer="129" to-port="1"/>
<edge from-layer="128" from-port="0" to-layer="129" to-port="2"/>
<edge from-layer="129" from-port="0" to-layer="130" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="130" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="130" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="130" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="130" to-port="5"/>
<edge from-layer="131" from-port="0" to-layer="132" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="132" to-port="2"/>
<edge from-layer="132" from-port="0" to-layer="133" to-port="1"/>
<edge from-layer="44" from-port="0" to-layer="133" to-port="2"/>
<edge from-layer="133" from-port="0" to-layer="134" to-port="1"/>
<edge from-layer="134" from-port="0" to-layer="135" to-port="1"/>
<edge from-layer="67" from-port="0" to-layer="135" to-port="2"/>
<edge from-layer="130" from-port="0" to-layer="136" to-port="1"/>
<edge from-layer="135" from-port="0" to-layer="136" to-port="2"/>
<edge from-layer="137" from-port="0" to-layer="138" to-port="1"/>
<edge from-layer="138" from-port="0" to-layer="139" to-port="1"/>
<edge from-layer="96" from-port="0" to-layer="139" to-port="2"/>
<edge from-layer="136" from-port="0" to-layer="140" to-port="1"/>
<edge from-layer="139" from-port="0" to-layer="140" to-port="2"/>
<edge from-layer="141" from-port="0" to-layer="142" to-port="1"/>
<edge from-layer="142" from-port="0" to-layer="143" to-port="1"/>
<edge from-layer="10" from-port="0" to-layer="143" to-port="2"/>
<edge from-layer="140" from-port="0" to-layer="144" to-port="1"/>
<edge from-layer="143" from-port="0" to-layer="144" to-port="2"/>
<edge from-layer="145" from-port="0" to-layer="146" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="146" to-port="2"/>
<edge from-layer="146" from-port="0" to-layer="147" to-port="1"/>
<edge from-layer="24" from-port="0" to-layer="147" to-port="2"/>
<edge from-layer="147" from-port="0" to-layer="148" to-port="1"/>
<edge from-layer="148" from-port="0" to-layer="150" to-port="1"/>
<edge from-layer="149" from-port="0" to-layer="150" to-port="2"/>
<edge from-layer="144" from-port="0" to-layer="151" to-port="1"/>
<edge from-layer="150" from-port="0" to-layer="151" to-port="2"/>
<edge from-layer="152" from-port="0" to-layer="153" to-port="1"/>
<edge from-layer="153" from-port="0" to-layer="154" to-port="1"/>
<edge from-layer="51" from-port="0" to-layer="154" to-port="2"/>
<edge from-layer="151" from-port="0" to-layer="155" to-port="1"/>
<edge from-layer="154" from-port="0" to-layer="155" to-port="2"/>
<edge from-layer="156" from-port="0" to-layer="157" to-port="1"/>
<edge from-layer="157" from-port="0" to-layer="158" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="158" to-port="2"/>
<edge from-layer="155" from-port="0" to-layer="159" to-port="1"/>
<edge from-layer="158" from-port="0" to-layer="159" to-port="2"/>
<edge from-layer="159" from-port="0" to-layer="160" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="160" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="160" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="160" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="160" to-port="5"/>
<edge from-layer="161" from-port="0" to-layer="162" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="162" to-port="2"/>
<edge from-layer="162" from-port="0" to-layer="163" to-port="1"/>
<edge from-layer="44" from-port="0" to-layer="163" to-port="2"/>
<edge from-layer="163" from-port="0" to-layer="164" to-port="1"/>
<edge from-layer="164" from-port="0" to-layer="165" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="165" to-port="2"/>
<edge from-layer="160" from-port="0" to-layer="166" to-port="1"/>
<edge from-layer="165" from-port="0" to-layer="166" to-port="2"/>
<edge from-layer="167" from-port="0" to-layer="168" to-port="1"/>
<edge from-layer="168" from-port="0" to-layer="169" to-port="1"/>
<edge from-layer="15" from-port="0" to-layer="169" to-port="2"/>
<edge from-layer="166" from-port="0" to-layer="170" to-port="1"/>
<edge from-layer="169" from-port="0" to-layer="170" to-port="2"/>
<edge from-layer="129" from-port="0" to-layer="171" to-port="1"/>
<edge from-layer="170" from-port="0" to-layer="171" to-port="2"/>
<edge from-layer="171" from-port="0" to-layer="172" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="172" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="172" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="172" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="172" to-port="5"/>
<edge from-layer="173" from-port="0" to-layer="174" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="174" to-port="2"/>
<edge from-layer="174" from-port="0" to-layer="175" to-port="1"/>
<edge from-layer="44" from-port="0" to-layer="175" to-port="2"/>
<edge from-layer="175" from-port="0" to-layer="176" to-port="1"/>
<edge from-layer="176" from-port="0" to-layer="177" to-port="1"/>
<edge from-layer="111" from-port="0" to-layer="177" to-port="2"/>
<edge from-layer="172" from-port="0" to-layer="178" to-port="1"/>
<edge from-layer="177" from-port="0" to-layer="178" to-port="2"/>
<edge from-layer="179" from-port="0" to-layer="180" to-port="1"/>
<edge from-layer="180" from-port="0" to-layer="182" to-port="1"/>
<edge from-layer="181" from-port="0" to-layer="182" to-port="2"/>
<edge from-layer="178" from-port="0" to-layer="183" to-port="1"/>
<edge from-layer="182" from-port="0" to-layer="183" to-port="2"/>
<edge from-layer="184" from-port="0" to-layer="185" to-port="1"/>
<edge from-layer="185" from-port="0" to-layer="186" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="186" to-port="2"/>
<edge from-layer="183" from-port="0" to-layer="187" to-port="1"/>
<edge from-layer="186" from-port="0" to-layer="187" to-port="2"/>
<edge from-layer="188" from-port="0" to-layer="189" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="189" to-port="2"/>
<edge from-layer="189" from-port="0" to-layer="190" to-port="1"/>
<edge from-layer="24" from-port="0" to-layer="190" to-port="2"/>
<edge from-layer="190" from-port="0" to-layer="191" to-port="1"/>
<edge from-layer="191" from-port="0" to-layer="192" to-port="1"/>
<edge from-layer="62" from-port="0" to-layer="192" to-port="2"/>
<edge from-layer="187" from-port="0" to-layer="193" to-port="1"/>
<edge from-layer="192" from-port="0" to-layer="193" to-port="2"/>
<edge from-layer="194" from-port="0" to-layer="195" to-port="1"/>
<edge from-layer="195" from-port="0" to-layer="196" to-port="1"/>
<edge from-layer="111" from-port="0" to-layer="196" to-port="2"/>
<edge from-layer="193" from-port="0" to-layer="197" to-port="1"/>
<edge from-layer="196" from-port="0" to-layer="197" to-port="2"/>
<edge from-layer="198" from-port="0" to-layer="199" to-port="1"/>
<edge from-layer="199" from-port="0" to-layer="200" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="200" to-port="2"/>
<edge from-layer="197" from-port="0" to-layer="201" to-port="1"/>
<edge from-layer="200" from-port="0" to-layer="201" to-port="2"/>
<edge from-layer="201" from-port="0" to-layer="202" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="202" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="202" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="202" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="202" to-port="5"/>
<edge from-layer="203" from-port="0" to-layer="204" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="204" to-port="2"/>
<edge from-layer="204" from-port="0" to-layer="205" to-port="1"/>
<edge from-layer="44" from-port="0" to-layer="205" to-port="2"/>
<edge from-layer="205" from-port="0" to-layer="206" to-port="1"/>
<edge from-layer="206" from-port="0" to-layer="207" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="207" to-port="2"/>
<edge from-layer="202" from-port="0" to-layer="208" to-port="1"/>
<edge from-layer="207" from-port="0" to-layer="208" to-port="2"/>
<edge from-layer="209" from-port="0" to-layer="210" to-port="1"/>
<edge from-layer="210" from-port="0" to-layer="211" to-port="1"/>
<edge from-layer="15" from-port="0" to-layer="211" to-port="2"/>
<edge from-layer="208" from-port="0" to-layer="212" to-port="1"/>
<edge from-layer="211" from-port="0" to-layer="212" to-port="2"/>
<edge from-layer="171" from-port="0" to-layer="213" to-port="1"/>
<edge from-layer="212" from-port="0" to-layer="213" to-port="2"/>
<edge from-layer="213" from-port="0" to-layer="214" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="214" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="214" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="214" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="214" to-port="5"/>
<edge from-layer="215" from-port="0" to-layer="216" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="216" to-port="2"/>
<edge from-layer="216" from-port="0" to-layer="217" to-port="1"/>
<edge from-layer="44" from-port="0" to-layer="217" to-port="2"/>
<edge from-layer="217" from-port="0" to-layer="218" to-port="1"/>
<edge from-layer="218" from-port="0" to-layer="219" to-port="1"/>
<edge from-layer="111" from-port="0" to-layer="219" to-port="2"/>
<edge from-layer="214" from-port="0" to-layer="220" to-port="1"/>
<edge from-layer="219" from-port="0" to-layer="220" to-port="2"/>
<edge from-layer="221" from-port="0" to-layer="222" to-port="1"/>
<edge from-layer="222" from-port="0" to-layer="223" to-port="1"/>
<edge from-layer="181" from-port="0" to-layer="223" to-port="2"/>
<edge from-layer="220" from-port="0" to-layer="224" to-port="1"/>
<edge from-layer="223" from-port="0" to-layer="224" to-port="2"/>
<edge from-layer="225" from-port="0" to-layer="226" to-port="1"/>
<edge from-layer="226" from-port="0" to-layer="227" to-port="1"/>
<edge from-layer="10" from-port="0" to-layer="227" to-port="2"/>
<edge from-layer="224" from-port="0" to-layer="228" to-port="1"/>
<edge from-layer="227" from-port="0" to-layer="228" to-port="2"/>
<edge from-layer="229" from-port="0" to-layer="230" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="230" to-port="2"/>
<edge from-layer="230" from-port="0" to-layer="231" to-port="1"/>
<edge from-layer="24" from-port="0" to-layer="231" to-port="2"/>
<edge from-layer="231" from-port="0" to-layer="232" to-port="1"/>
<edge from-layer="232" from-port="0" to-layer="233" to-port="1"/>
<edge from-layer="149" from-port="0" to-layer="233" to-port="2"/>
<edge from-layer="228" from-port="0" to-layer="234" to-port="1"/>
<edge from-layer="233" from-port="0" to-layer="234" to-port="2"/>
<edge from-layer="235" from-port="0" to-layer="236" to-port="1"/>
<edge from-layer="236" from-port="0" to-layer="237" to-port="1"/>
<edge from-layer="51" from-port="0" to-layer="237" to-port="2"/>
<edge from-layer="234" from-port="0" to-layer="238" to-port="1"/>
<edge from-layer="237" from-port="0" to-layer="238" to-port="2"/>
<edge from-layer="239" from-port="0" to-layer="240" to-port="1"/>
<edge from-layer="240" from-port="0" to-layer="241" to-port="1"/>
<edge from-layer="10" from-port="0" to-layer="241" to-port="2"/>
<edge from-layer="238" from-port="0" to-layer="242" to-port="1"/>
<edge from-layer="241" from-port="0" to-layer="242" to-port="2"/>
<edge from-layer="242" from-port="0" to-layer="243" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="243" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="243" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="243" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="243" to-port="5"/>
<edge from-layer="244" from-port="0" to-layer="245" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="245" to-port="2"/>
<edge from-layer="245" from-port="0" to-layer="246" to-port="1"/>
<edge from-layer="44" from-port="0" to-layer="246" to-port="2"/>
<edge from-layer="246" from-port="0" to-layer="247" to-port="1"/>
<edge from-layer="247" from-port="0" to-layer="248" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="248" to-port="2"/>
<edge from-layer="243" from-port="0" to-layer="249" to-port="1"/>
<edge from-layer="248" from-port="0" to-layer="249" to-port="2"/>
<edge from-layer="250" from-port="0" to-layer="251" to-port="1"/>
<edge from-layer="251" from-port="0" to-layer="252" to-port="1"/>
<edge from-layer="15" from-port="0" to-layer="252" to-port="2"/>
<edge from-layer="249" from-port="0" to-layer="253" to-port="1"/>
<edge from-layer="252" from-port="0" to-layer="253" to-port="2"/>
<edge from-layer="213" from-port="0" to-layer="254" to-port="1"/>
<edge from-layer="253" from-port="0" to-layer="254" to-port="2"/>
<edge from-layer="254" from-port="0" to-layer="255" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="255" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="255" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="255" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="255" to-port="5"/>
<edge from-layer="256" from-port="0" to-layer="257" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="257" to-port="2"/>
<edge from-layer="257" from-port="0" to-layer="259" to-port="1"/>
<edge from-layer="258" from-port="0" to-layer="259" to-port="2"/>
<edge from-layer="259" from-port="0" to-layer="260" to-port="1"/>
<edge from-layer="260" from-port="0" to-layer="261" to-port="1"/>
<edge from-layer="111" from-port="0" to-layer="261" to-port="2"/>
<edge from-layer="255" from-port="0" to-layer="262" to-port="1"/>
<edge from-layer="261" from-port="0" to-layer="262" to-port="2"/>
<edge from-layer="263" from-port="0" to-layer="264" to-port="1"/>
<edge from-layer="264" from-port="0" to-layer="265" to-port="1"/>
<edge from-layer="181" from-port="0" to-layer="265" to-port="2"/>
<edge from-layer="262" from-port="0" to-layer="266" to-port="1"/>
<edge from-layer="265" from-port="0" to-layer="266" to-port="2"/>
<edge from-layer="267" from-port="0" to-layer="268" to-port="1"/>
<edge from-layer="268" from-port="0" to-layer="269" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="269" to-port="2"/>
<edge from-layer="266" from-port="0" to-layer="270" to-port="1"/>
<edge from-layer="269" from-port="0" to-layer="270" to-port="2"/>
<edge from-layer="271" from-port="0" to-layer="272" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="272" to-port="2"/>
<edge from-layer="272" from-port="0" to-layer="274" to-port="1"/>
<edge from-layer="273" from-port="0" to-layer="274" to-port="2"/>
<edge from-layer="274" from-port="0" to-layer="275" to-port="1"/>
<edge from-layer="275" from-port="0" to-layer="276" to-port="1"/>
<edge from-layer="62" from-port="0" to-layer="276" to-port="2"/>
<edge from-layer="270" from-port="0" to-layer="277" to-port="1"/>
<edge from-layer="276" from-port="0" to-layer="277" to-port="2"/>
<edge from-layer="278" from-port="0" to-layer="279" to-port="1"/>
<edge from-layer="279" from-port="0" to-layer="280" to-port="1"/>
<edge from-layer="111" from-port="0" to-layer="280" to-port="2"/>
<edge from-layer="277" from-port="0" to-layer="281" to-port="1"/>
<edge from-layer="280" from-port="0" to-layer="281" to-port="2"/>
<edge from-layer="282" from-port="0" to-layer="283" to-port="1"/>
<edge from-layer="283" from-port="0" to-layer="284" to-port="1"/>
<edge from-layer="10" from-port="0" to-layer="284" to-port="2"/>
<edge from-layer="281" from-port="0" to-layer="285" to-port="1"/>
<edge from-layer="284" from-port="0" to-layer="285" to-port="2"/>
<edge from-layer="285" from-port="0" to-layer="286" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="286" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="286" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="286" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="286" to-port="5"/>
<edge from-layer="287" from-port="0" to-layer="288" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="288" to-port="2"/>
<edge from-layer="288" from-port="0" to-layer="290" to-port="1"/>
<edge from-layer="289" from-port="0" to-layer="290" to-port="2"/>
<edge from-layer="290" from-port="0" to-layer="291" to-port="1"/>
<edge from-layer="291" from-port="0" to-layer="292" to-port="1"/>
<edge from-layer="67" from-port="0" to-layer="292" to-port="2"/>
<edge from-layer="286" from-port="0" to-layer="293" to-port="1"/>
<edge from-layer="292" from-port="0" to-layer="293" to-port="2"/>
<edge from-layer="294" from-port="0" to-layer="295" to-port="1"/>
<edge from-layer="295" from-port="0" to-layer="296" to-port="1"/>
<edge from-layer="96" from-port="0" to-layer="296" to-port="2"/>
<edge from-layer="293" from-port="0" to-layer="297" to-port="1"/>
<edge from-layer="296" from-port="0" to-layer="297" to-port="2"/>
<edge from-layer="297" from-port="0" to-layer="298" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="298" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="298" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="298" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="298" to-port="5"/>
<edge from-layer="299" from-port="0" to-layer="300" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="300" to-port="2"/>
<edge from-layer="300" from-port="0" to-layer="301" to-port="1"/>
<edge from-layer="289" from-port="0" to-layer="301" to-port="2"/>
<edge from-layer="301" from-port="0" to-layer="302" to-port="1"/>
<edge from-layer="302" from-port="0" to-layer="303" to-port="1"/>
<edge from-layer="111" from-port="0" to-layer="303" to-port="2"/>
<edge from-layer="298" from-port="0" to-layer="304" to-port="1"/>
<edge from-layer="303" from-port="0" to-layer="304" to-port="2"/>
<edge from-layer="305" from-port="0" to-layer="306" to-port="1"/>
<edge from-layer="306" from-port="0" to-layer="307" to-port="1"/>
<edge from-layer="181" from-port="0" to-layer="307" to-port="2"/>
<edge from-layer="304" from-port="0" to-layer="308" to-port="1"/>
<edge from-layer="307" from-port="0" to-layer="308" to-port="2"/>
<edge from-layer="309" from-port="0" to-layer="310" to-port="1"/>
<edge from-layer="310" from-port="0" to-layer="311" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="311" to-port="2"/>
<edge from-layer="308" from-port="0" to-layer="312" to-port="1"/>
<edge from-layer="311" from-port="0" to-layer="312" to-port="2"/>
<edge from-layer="313" from-port="0" to-layer="314" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="314" to-port="2"/>
<edge from-layer="314" from-port="0" to-layer="315" to-port="1"/>
<edge from-layer="273" from-port="0" to-layer="315" to-port="2"/>
<edge from-layer="315" from-port="0" to-layer="316" to-port="1"/>
<edge from-layer="316" from-port="0" to-layer="317" to-port="1"/>
<edge from-layer="149" from-port="0" to-layer="317" to-port="2"/>
<edge from-layer="312" from-port="0" to-layer="318" to-port="1"/>
<edge from-layer="317" from-port="0" to-layer="318" to-port="2"/>
<edge from-layer="319" from-port="0" to-layer="320" to-port="1"/>
<edge from-layer="320" from-port="0" to-layer="321" to-port="1"/>
<edge from-layer="51" from-port="0" to-layer="321" to-port="2"/>
<edge from-layer="318" from-port="0" to-layer="322" to-port="1"/>
<edge from-layer="321" from-port="0" to-layer="322" to-port="2"/>
<edge from-layer="323" from-port="0" to-layer="324" to-port="1"/>
<edge from-layer="324" from-port="0" to-layer="325" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="325" to-port="2"/>
<edge from-layer="322" from-port="0" to-layer="326" to-port="1"/>
<edge from-layer="325" from-port="0" to-layer="326" to-port="2"/>
<edge from-layer="326" from-port="0" to-layer="327" to-port="1"/>
<edge from-layer="1" from-port="0" to-layer="327" to-port="2"/>
<edge from-layer="2" from-port="0" to-layer="327" to-port="3"/>
<edge from-layer="1" from-port="0" to-layer="327" to-port="4"/>
<edge from-layer="2" from-port="0" to-layer="327" to-port="5"/>
<edge from-layer="328" from-port="0" to-layer="329" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="329" to-port="2"/>
<edge from-layer="329" from-port="0" to-layer="330" to-port="1"/>
<edge from-layer="289" from-port="0" to-layer="330" to-port="2"/>
<edge from-layer="330" from-port="0" to-layer="331" to-port="1"/>
<edge from-layer="331" from-port="0" to-layer="332" to-port="1"/>
<edge from-layer="67" from-port="0" to-layer="332" to-port="2"/>
<edge from-layer="327" from-port="0" to-layer="333" to-port="1"/>
<edge from-layer="332" from-port="0" to-layer="333" to-port="2"/>
<edge from-layer="334" from-port="0" to-layer="335" to-port="1"/>
<edge from-layer="335" from-port="0" to-layer="336" to-port="1"/>
<edge from-layer="181" from-port="0" to-layer="336" to-port="2"/>
<edge from-layer="333" from-port="0" to-layer="337" to-port="1"/>
<edge from-layer="336" from-port="0" to-layer="337" to-port="2"/>
<edge from-layer="297" from-port="0" to-layer="338" to-port="1"/>
<edge from-layer="337" from-port="0" to-layer="338" to-port="2"/>
<edge from-layer="338" from-port="0" to-layer="339" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="339" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="339" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="339" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="339" to-port="5"/>
<edge from-layer="340" from-port="0" to-layer="341" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="341" to-port="2"/>
<edge from-layer="341" from-port="0" to-layer="342" to-port="1"/>
<edge from-layer="289" from-port="0" to-layer="342" to-port="2"/>
<edge from-layer="342" from-port="0" to-layer="343" to-port="1"/>
<edge from-layer="343" from-port="0" to-layer="344" to-port="1"/>
<edge from-layer="111" from-port="0" to-layer="344" to-port="2"/>
<edge from-layer="339" from-port="0" to-layer="345" to-port="1"/>
<edge from-layer="344" from-port="0" to-layer="345" to-port="2"/>
<edge from-layer="346" from-port="0" to-layer="347" to-port="1"/>
<edge from-layer="347" from-port="0" to-layer="348" to-port="1"/>
<edge from-layer="181" from-port="0" to-layer="348" to-port="2"/>
<edge from-layer="345" from-port="0" to-layer="349" to-port="1"/>
<edge from-layer="348" from-port="0" to-layer="349" to-port="2"/>
<edge from-layer="350" from-port="0" to-layer="351" to-port="1"/>
<edge from-layer="351" from-port="0" to-layer="352" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="352" to-port="2"/>
<edge from-layer="349" from-port="0" to-layer="353" to-port="1"/>
<edge from-layer="352" from-port="0" to-layer="353" to-port="2"/>
<edge from-layer="354" from-port="0" to-layer="355" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="355" to-port="2"/>
<edge from-layer="355" from-port="0" to-layer="356" to-port="1"/>
<edge from-layer="273" from-port="0" to-layer="356" to-port="2"/>
<edge from-layer="356" from-port="0" to-layer="357" to-port="1"/>
<edge from-layer="357" from-port="0" to-layer="358" to-port="1"/>
<edge from-layer="149" from-port="0" to-layer="358" to-port="2"/>
<edge from-layer="353" from-port="0" to-layer="359" to-port="1"/>
<edge from-layer="358" from-port="0" to-layer="359" to-port="2"/>
<edge from-layer="360" from-port="0" to-layer="361" to-port="1"/>
<edge from-layer="361" from-port="0" to-layer="362" to-port="1"/>
<edge from-layer="51" from-port="0" to-layer="362" to-port="2"/>
<edge from-layer="359" from-port="0" to-layer="363" to-port="1"/>
<edge from-layer="362" from-port="0" to-layer="363" to-port="2"/>
<edge from-layer="364" from-port="0" to-layer="365" to-port="1"/>
<edge from-layer="365" from-port="0" to-layer="366" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="366" to-port="2"/>
<edge from-layer="363" from-port="0" to-layer="367" to-port="1"/>
<edge from-layer="366" from-port="0" to-layer="367" to-port="2"/>
<edge from-layer="367" from-port="0" to-layer="368" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="368" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="368" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="368" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="368" to-port="5"/>
<edge from-layer="369" from-port="0" to-layer="370" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="370" to-port="2"/>
<edge from-layer="370" from-port="0" to-layer="371" to-port="1"/>
<edge from-layer="289" from-port="0" to-layer="371" to-port="2"/>
<edge from-layer="371" from-port="0" to-layer="372" to-port="1"/>
<edge from-layer="372" from-port="0" to-layer="373" to-port="1"/>
<edge from-layer="67" from-port="0" to-layer="373" to-port="2"/>
<edge from-layer="368" from-port="0" to-layer="374" to-port="1"/>
<edge from-layer="373" from-port="0" to-layer="374" to-port="2"/>
<edge from-layer="375" from-port="0" to-layer="376" to-port="1"/>
<edge from-layer="376" from-port="0" to-layer="377" to-port="1"/>
<edge from-layer="96" from-port="0" to-layer="377" to-port="2"/>
<edge from-layer="374" from-port="0" to-layer="378" to-port="1"/>
<edge from-layer="377" from-port="0" to-layer="378" to-port="2"/>
<edge from-layer="338" from-port="0" to-layer="379" to-port="1"/>
<edge from-layer="378" from-port="0" to-layer="379" to-port="2"/>
<edge from-layer="379" from-port="0" to-layer="380" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="380" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="380" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="380" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="380" to-port="5"/>
<edge from-layer="381" from-port="0" to-layer="382" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="382" to-port="2"/>
<edge from-layer="382" from-port="0" to-layer="383" to-port="1"/>
<edge from-layer="289" from-port="0" to-layer="383" to-port="2"/>
<edge from-layer="383" from-port="0" to-layer="384" to-port="1"/>
<edge from-layer="384" from-port="0" to-layer="385" to-port="1"/>
<edge from-layer="111" from-port="0" to-layer="385" to-port="2"/>
<edge from-layer="380" from-port="0" to-layer="386" to-port="1"/>
<edge from-layer="385" from-port="0" to-layer="386" to-port="2"/>
<edge from-layer="387" from-port="0" to-layer="388" to-port="1"/>
<edge from-layer="388" from-port="0" to-layer="389" to-port="1"/>
<edge from-layer="181" from-port="0" to-layer="389" to-port="2"/>
<edge from-layer="386" from-port="0" to-layer="390" to-port="1"/>
<edge from-layer="389" from-port="0" to-layer="390" to-port="2"/>
<edge from-layer="391" from-port="0" to-layer="392" to-port="1"/>
<edge from-layer="392" from-port="0" to-layer="393" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="393" to-port="2"/>
<edge from-layer="390" from-port="0" to-layer="394" to-port="1"/>
<edge from-layer="393" from-port="0" to-layer="394" to-port="2"/>
<edge from-layer="395" from-port="0" to-layer="396" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="396" to-port="2"/>
<edge from-layer="396" from-port="0" to-layer="397" to-port="1"/>
<edge from-layer="273" from-port="0" to-layer="397" to-port="2"/>
<edge from-layer="397" from-port="0" to-layer="398" to-port="1"/>
<edge from-layer="398" from-port="0" to-layer="399" to-port="1"/>
<edge from-layer="62" from-port="0" to-layer="399" to-port="2"/>
<edge from-layer="394" from-port="0" to-layer="400" to-port="1"/>
<edge from-layer="399" from-port="0" to-layer="400" to-port="2"/>
<edge from-layer="401" from-port="0" to-layer="402" to-port="1"/>
<edge from-layer="402" from-port="0" to-layer="403" to-port="1"/>
<edge from-layer="111" from-port="0" to-layer="403" to-port="2"/>
<edge from-layer="400" from-port="0" to-layer="404" to-port="1"/>
<edge from-layer="403" from-port="0" to-layer="404" to-port="2"/>
<edge from-layer="405" from-port="0" to-layer="406" to-port="1"/>
<edge from-layer="406" from-port="0" to-layer="407" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="407" to-port="2"/>
<edge from-layer="404" from-port="0" to-layer="408" to-port="1"/>
<edge from-layer="407" from-port="0" to-layer="408" to-port="2"/>
<edge from-layer="408" from-port="0" to-layer="409" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="409" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="409" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="409" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="409" to-port="5"/>
<edge from-layer="410" from-port="0" to-layer="411" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="411" to-port="2"/>
<edge from-layer="411" from-port="0" to-layer="412" to-port="1"/>
<edge from-layer="289" from-port="0" to-layer="412" to-port="2"/>
<edge from-layer="412" from-port="0" to-layer="413" to-port="1"/>
<edge from-layer="413" from-port="0" to-layer="414" to-port="1"/>
<edge from-layer="67" from-port="0" to-layer="414" to-port="2"/>
<edge from-layer="409" from-port="0" to-layer="415" to-port="1"/>
<edge from-layer="414" from-port="0" to-layer="415" to-port="2"/>
<edge from-layer="416" from-port="0" to-layer="417" to-port="1"/>
<edge from-layer="417" from-port="0" to-layer="418" to-port="1"/>
<edge from-layer="96" from-port="0" to-layer="418" to-port="2"/>
<edge from-layer="415" from-port="0" to-layer="419" to-port="1"/>
<edge from-layer="418" from-port="0" to-layer="419" to-port="2"/>
<edge from-layer="379" from-port="0" to-layer="420" to-port="1"/>
<edge from-layer="419" from-port="0" to-layer="420" to-port="2"/>
<edge from-layer="420" from-port="0" to-layer="421" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="421" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="421" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="421" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="421" to-port="5"/>
<edge from-layer="422" from-port="0" to-layer="423" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="423" to-port="2"/>
<edge from-layer="423" from-port="0" to-layer="424" to-port="1"/>
<edge from-layer="289" from-port="0" to-layer="424" to-port="2"/>
<edge from-layer="424" from-port="0" to-layer="425" to-port="1"/>
<edge from-layer="425" from-port="0" to-layer="426" to-port="1"/>
<edge from-layer="51" from-port="0" to-layer="426" to-port="2"/>
<edge from-layer="421" from-port="0" to-layer="427" to-port="1"/>
<edge from-layer="426" from-port="0" to-layer="427" to-port="2"/>
<edge from-layer="428" from-port="0" to-layer="429" to-port="1"/>
<edge from-layer="429" from-port="0" to-layer="431" to-port="1"/>
<edge from-layer="430" from-port="0" to-layer="431" to-port="2"/>
<edge from-layer="427" from-port="0" to-layer="432" to-port="1"/>
<edge from-layer="431" from-port="0" to-layer="432" to-port="2"/>
<edge from-layer="433" from-port="0" to-layer="434" to-port="1"/>
<edge from-layer="434" from-port="0" to-layer="435" to-port="1"/>
<edge from-layer="10" from-port="0" to-layer="435" to-port="2"/>
<edge from-layer="432" from-port="0" to-layer="436" to-port="1"/>
<edge from-layer="435" from-port="0" to-layer="436" to-port="2"/>
<edge from-layer="437" from-port="0" to-layer="438" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="438" to-port="2"/>
<edge from-layer="438" from-port="0" to-layer="439" to-port="1"/>
<edge from-layer="273" from-port="0" to-layer="439" to-port="2"/>
<edge from-layer="439" from-port="0" to-layer="440" to-port="1"/>
<edge from-layer="440" from-port="0" to-layer="441" to-port="1"/>
<edge from-layer="149" from-port="0" to-layer="441" to-port="2"/>
<edge from-layer="436" from-port="0" to-layer="442" to-port="1"/>
<edge from-layer="441" from-port="0" to-layer="442" to-port="2"/>
<edge from-layer="443" from-port="0" to-layer="444" to-port="1"/>
<edge from-layer="444" from-port="0" to-layer="445" to-port="1"/>
<edge from-layer="51" from-port="0" to-layer="445" to-port="2"/>
<edge from-layer="442" from-port="0" to-layer="446" to-port="1"/>
<edge from-layer="445" from-port="0" to-layer="446" to-port="2"/>
<edge from-layer="447" from-port="0" to-layer="448" to-port="1"/>
<edge from-layer="448" from-port="0" to-layer="449" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="449" to-port="2"/>
<edge from-layer="446" from-port="0" to-layer="450" to-port="1"/>
<edge from-layer="449" from-port="0" to-layer="450" to-port="2"/>
<edge from-layer="450" from-port="0" to-layer="451" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="451" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="451" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="451" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="451" to-port="5"/>
<edge from-layer="452" from-port="0" to-layer="453" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="453" to-port="2"/>
<edge from-layer="453" from-port="0" to-layer="454" to-port="1"/>
<edge from-layer="289" from-port="0" to-layer="454" to-port="2"/>
<edge from-layer="454" from-port="0" to-layer="455" to-port="1"/>
<edge from-layer="455" from-port="0" to-layer="456" to-port="1"/>
<edge from-layer="67" from-port="0" to-layer="456" to-port="2"/>
<edge from-layer="451" from-port="0" to-layer="457" to-port="1"/>
<edge from-layer="456" from-port="0" to-layer="457" to-port="2"/>
<edge from-layer="458" from-port="0" to-layer="459" to-port="1"/>
<edge from-layer="459" from-port="0" to-layer="460" to-port="1"/>
<edge from-layer="96" from-port="0" to-layer="460" to-port="2"/>
<edge from-layer="457" from-port="0" to-layer="461" to-port="1"/>
<edge from-layer="460" from-port="0" to-layer="461" to-port="2"/>
<edge from-layer="420" from-port="0" to-layer="462" to-port="1"/>
<edge from-layer="461" from-port="0" to-layer="462" to-port="2"/>
<edge from-layer="462" from-port="0" to-layer="463" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="463" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="463" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="463" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="463" to-port="5"/>
<edge from-layer="464" from-port="0" to-layer="465" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="465" to-port="2"/>
<edge from-layer="465" from-port="0" to-layer="466" to-port="1"/>
<edge from-layer="289" from-port="0" to-layer="466" to-port="2"/>
<edge from-layer="466" from-port="0" to-layer="467" to-port="1"/>
<edge from-layer="467" from-port="0" to-layer="468" to-port="1"/>
<edge from-layer="111" from-port="0" to-layer="468" to-port="2"/>
<edge from-layer="463" from-port="0" to-layer="469" to-port="1"/>
<edge from-layer="468" from-port="0" to-layer="469" to-port="2"/>
<edge from-layer="470" from-port="0" to-layer="471" to-port="1"/>
<edge from-layer="471" from-port="0" to-layer="472" to-port="1"/>
<edge from-layer="181" from-port="0" to-layer="472" to-port="2"/>
<edge from-layer="469" from-port="0" to-layer="473" to-port="1"/>
<edge from-layer="472" from-port="0" to-layer="473" to-port="2"/>
<edge from-layer="474" from-port="0" to-layer="475" to-port="1"/>
<edge from-layer="475" from-port="0" to-layer="476" to-port="1"/>
<edge from-layer="10" from-port="0" to-layer="476" to-port="2"/>
<edge from-layer="473" from-port="0" to-layer="477" to-port="1"/>
<edge from-layer="476" from-port="0" to-layer="477" to-port="2"/>
<edge from-layer="478" from-port="0" to-layer="479" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="479" to-port="2"/>
<edge from-layer="479" from-port="0" to-layer="480" to-port="1"/>
<edge from-layer="273" from-port="0" to-layer="480" to-port="2"/>
<edge from-layer="480" from-port="0" to-layer="481" to-port="1"/>
<edge from-layer="481" from-port="0" to-layer="482" to-port="1"/>
<edge from-layer="149" from-port="0" to-layer="482" to-port="2"/>
<edge from-layer="477" from-port="0" to-layer="483" to-port="1"/>
<edge from-layer="482" from-port="0" to-layer="483" to-port="2"/>
<edge from-layer="484" from-port="0" to-layer="485" to-port="1"/>
<edge from-layer="485" from-port="0" to-layer="486" to-port="1"/>
<edge from-layer="51" from-port="0" to-layer="486" to-port="2"/>
<edge from-layer="483" from-port="0" to-layer="487" to-port="1"/>
<edge from-layer="486" from-port="0" to-layer="487" to-port="2"/>
<edge from-layer="488" from-port="0" to-layer="489" to-port="1"/>
<edge from-layer="489" from-port="0" to-layer="490" to-port="1"/>
<edge from-layer="10" from-port="0" to-layer="490" to-port="2"/>
<edge from-layer="487" from-port="0" to-layer="491" to-port="1"/>
<edge from-layer="490" from-port="0" to-layer="491" to-port="2"/>
<edge from-layer="491" from-port="0" to-layer="492" to-port="1"/>
<edge from-layer="1" from-port="0" to-layer="492" to-port="2"/>
<edge from-layer="2" from-port="0" to-layer="492" to-port="3"/>
<edge from-layer="1" from-port="0" to-layer="492" to-port="4"/>
<edge from-layer="2" from-port="0" to-layer="492" to-port="5"/>
<edge from-layer="493" from-port="0" to-layer="494" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="494" to-port="2"/>
<edge from-layer="494" from-port="0" to-layer="495" to-port="1"/>
<edge from-layer="289" from-port="0" to-layer="495" to-port="2"/>
<edge from-layer="495" from-port="0" to-layer="496" to-port="1"/>
<edge from-layer="496" from-port="0" to-layer="497" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="497" to-port="2"/>
<edge from-layer="492" from-port="0" to-layer="498" to-port="1"/>
<edge from-layer="497" from-port="0" to-layer="498" to-port="2"/>
<edge from-layer="499" from-port="0" to-layer="500" to-port="1"/>
<edge from-layer="500" from-port="0" to-layer="501" to-port="1"/>
<edge from-layer="96" from-port="0" to-layer="501" to-port="2"/>
<edge from-layer="498" from-port="0" to-layer="502" to-port="1"/>
<edge from-layer="501" from-port="0" to-layer="502" to-port="2"/>
<edge from-layer="462" from-port="0" to-layer="503" to-port="1"/>
<edge from-layer="502" from-port="0" to-layer="503" to-port="2"/>
<edge from-layer="503" from-port="0" to-layer="504" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="504" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="504" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="504" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="504" to-port="5"/>
<edge from-layer="505" from-port="0" to-layer="506" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="506" to-port="2"/>
<edge from-layer="506" from-port="0" to-layer="507" to-port="1"/>
<edge from-layer="289" from-port="0" to-layer="507" to-port="2"/>
<edge from-layer="507" from-port="0" to-layer="508" to-port="1"/>
<edge from-layer="508" from-port="0" to-layer="509" to-port="1"/>
<edge from-layer="51" from-port="0" to-layer="509" to-port="2"/>
<edge from-layer="504" from-port="0" to-layer="510" to-port="1"/>
<edge from-layer="509" from-port="0" to-layer="510" to-port="2"/>
<edge from-layer="511" from-port="0" to-layer="512" to-port="1"/>
<edge from-layer="512" from-port="0" to-layer="513" to-port="1"/>
<edge from-layer="430" from-port="0" to-layer="513" to-port="2"/>
<edge from-layer="510" from-port="0" to-layer="514" to-port="1"/>
<edge from-layer="513" from-port="0" to-layer="514" to-port="2"/>
<edge from-layer="515" from-port="0" to-layer="516" to-port="1"/>
<edge from-layer="516" from-port="0" to-layer="517" to-port="1"/>
<edge from-layer="10" from-port="0" to-layer="517" to-port="2"/>
<edge from-layer="514" from-port="0" to-layer="518" to-port="1"/>
<edge from-layer="517" from-port="0" to-layer="518" to-port="2"/>
<edge from-layer="519" from-port="0" to-layer="520" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="520" to-port="2"/>
<edge from-layer="520" from-port="0" to-layer="521" to-port="1"/>
<edge from-layer="273" from-port="0" to-layer="521" to-port="2"/>
<edge from-layer="521" from-port="0" to-layer="522" to-port="1"/>
<edge from-layer="522" from-port="0" to-layer="523" to-port="1"/>
<edge from-layer="62" from-port="0" to-layer="523" to-port="2"/>
<edge from-layer="518" from-port="0" to-layer="524" to-port="1"/>
<edge from-layer="523" from-port="0" to-layer="524" to-port="2"/>
<edge from-layer="525" from-port="0" to-layer="526" to-port="1"/>
<edge from-layer="526" from-port="0" to-layer="527" to-port="1"/>
<edge from-layer="111" from-port="0" to-layer="527" to-port="2"/>
<edge from-layer="524" from-port="0" to-layer="528" to-port="1"/>
<edge from-layer="527" from-port="0" to-layer="528" to-port="2"/>
<edge from-layer="529" from-port="0" to-layer="530" to-port="1"/>
<edge from-layer="530" from-port="0" to-layer="531" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="531" to-port="2"/>
<edge from-layer="528" from-port="0" to-layer="532" to-port="1"/>
<edge from-layer="531" from-port="0" to-layer="532" to-port="2"/>
<edge from-layer="532" from-port="0" to-layer="533" to-port="1"/>
<edge from-layer="1" from-port="0" to-layer="533" to-port="2"/>
<edge from-layer="2" from-port="0" to-layer="533" to-port="3"/>
<edge from-layer="1" from-port="0" to-layer="533" to-port="4"/>
<edge from-layer="2" from-port="0" to-layer="533" to-port="5"/>
<edge from-layer="534" from-port="0" to-layer="535" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="535" to-port="2"/>
<edge from-layer="535" from-port="0" to-layer="536" to-port="1"/>
<edge from-layer="289" from-port="0" to-layer="536" to-port="2"/>
<edge from-layer="536" from-port="0" to-layer="537" to-port="1"/>
<edge from-layer="537" from-port="0" to-layer="538" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="538" to-port="2"/>
<edge from-layer="533" from-port="0" to-layer="539" to-port="1"/>
<edge from-layer="538" from-port="0" to-layer="539" to-port="2"/>
<edge from-layer="540" from-port="0" to-layer="541" to-port="1"/>
<edge from-layer="541" from-port="0" to-layer="542" to-port="1"/>
<edge from-layer="96" from-port="0" to-layer="542" to-port="2"/>
<edge from-layer="539" from-port="0" to-layer="543" to-port="1"/>
<edge from-layer="542" from-port="0" to-layer="543" to-port="2"/>
<edge from-layer="503" from-port="0" to-layer="544" to-port="1"/>
<edge from-layer="543" from-port="0" to-layer="544" to-port="2"/>
<edge from-layer="544" from-port="0" to-layer="545" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="545" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="545" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="545" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="545" to-port="5"/>
<edge from-layer="546" from-port="0" to-layer="547" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="547" to-port="2"/>
<edge from-layer="547" from-port="0" to-layer="549" to-port="1"/>
<edge from-layer="548" from-port="0" to-layer="549" to-port="2"/>
<edge from-layer="549" from-port="0" to-layer="550" to-port="1"/>
<edge from-layer="550" from-port="0" to-layer="551" to-port="1"/>
<edge from-layer="51" from-port="0" to-layer="551" to-port="2"/>
<edge from-layer="545" from-port="0" to-layer="552" to-port="1"/>
<edge from-layer="551" from-port="0" to-layer="552" to-port="2"/>
<edge from-layer="553" from-port="0" to-layer="554" to-port="1"/>
<edge from-layer="554" from-port="0" to-layer="555" to-port="1"/>
<edge from-layer="430" from-port="0" to-layer="555" to-port="2"/>
<edge from-layer="552" from-port="0" to-layer="556" to-port="1"/>
<edge from-layer="555" from-port="0" to-layer="556" to-port="2"/>
<edge from-layer="557" from-port="0" to-layer="558" to-port="1"/>
<edge from-layer="558" from-port="0" to-layer="559" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="559" to-port="2"/>
<edge from-layer="556" from-port="0" to-layer="560" to-port="1"/>
<edge from-layer="559" from-port="0" to-layer="560" to-port="2"/>
<edge from-layer="561" from-port="0" to-layer="562" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="562" to-port="2"/>
<edge from-layer="562" from-port="0" to-layer="564" to-port="1"/>
<edge from-layer="563" from-port="0" to-layer="564" to-port="2"/>
<edge from-layer="564" from-port="0" to-layer="565" to-port="1"/>
<edge from-layer="565" from-port="0" to-layer="566" to-port="1"/>
<edge from-layer="149" from-port="0" to-layer="566" to-port="2"/>
<edge from-layer="560" from-port="0" to-layer="567" to-port="1"/>
<edge from-layer="566" from-port="0" to-layer="567" to-port="2"/>
<edge from-layer="568" from-port="0" to-layer="569" to-port="1"/>
<edge from-layer="569" from-port="0" to-layer="571" to-port="1"/>
<edge from-layer="570" from-port="0" to-layer="571" to-port="2"/>
<edge from-layer="567" from-port="0" to-layer="572" to-port="1"/>
<edge from-layer="571" from-port="0" to-layer="572" to-port="2"/>
<edge from-layer="573" from-port="0" to-layer="574" to-port="1"/>
<edge from-layer="574" from-port="0" to-layer="575" to-port="1"/>
<edge from-layer="10" from-port="0" to-layer="575" to-port="2"/>
<edge from-layer="572" from-port="0" to-layer="576" to-port="1"/>
<edge from-layer="575" from-port="0" to-layer="576" to-port="2"/>
<edge from-layer="576" from-port="0" to-layer="577" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="577" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="577" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="577" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="577" to-port="5"/>
<edge from-layer="578" from-port="0" to-layer="579" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="579" to-port="2"/>
<edge from-layer="579" from-port="0" to-layer="581" to-port="1"/>
<edge from-layer="580" from-port="0" to-layer="581" to-port="2"/>
<edge from-layer="581" from-port="0" to-layer="582" to-port="1"/>
<edge from-layer="582" from-port="0" to-layer="583" to-port="1"/>
<edge from-layer="111" from-port="0" to-layer="583" to-port="2"/>
<edge from-layer="577" from-port="0" to-layer="584" to-port="1"/>
<edge from-layer="583" from-port="0" to-layer="584" to-port="2"/>
<edge from-layer="585" from-port="0" to-layer="586" to-port="1"/>
<edge from-layer="586" from-port="0" to-layer="587" to-port="1"/>
<edge from-layer="181" from-port="0" to-layer="587" to-port="2"/>
<edge from-layer="584" from-port="0" to-layer="588" to-port="1"/>
<edge from-layer="587" from-port="0" to-layer="588" to-port="2"/>
<edge from-layer="588" from-port="0" to-layer="589" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="589" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="589" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="589" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="589" to-port="5"/>
<edge from-layer="590" from-port="0" to-layer="591" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="591" to-port="2"/>
<edge from-layer="591" from-port="0" to-layer="592" to-port="1"/>
<edge from-layer="289" from-port="0" to-layer="592" to-port="2"/>
<edge from-layer="592" from-port="0" to-layer="593" to-port="1"/>
<edge from-layer="593" from-port="0" to-layer="594" to-port="1"/>
<edge from-layer="111" from-port="0" to-layer="594" to-port="2"/>
<edge from-layer="589" from-port="0" to-layer="595" to-port="1"/>
<edge from-layer="594" from-port="0" to-layer="595" to-port="2"/>
<edge from-layer="596" from-port="0" to-layer="597" to-port="1"/>
<edge from-layer="597" from-port="0" to-layer="598" to-port="1"/>
<edge from-layer="181" from-port="0" to-layer="598" to-port="2"/>
<edge from-layer="595" from-port="0" to-layer="599" to-port="1"/>
<edge from-layer="598" from-port="0" to-layer="599" to-port="2"/>
<edge from-layer="600" from-port="0" to-layer="601" to-port="1"/>
<edge from-layer="601" from-port="0" to-layer="602" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="602" to-port="2"/>
<edge from-layer="599" from-port="0" to-layer="603" to-port="1"/>
<edge from-layer="602" from-port="0" to-layer="603" to-port="2"/>
<edge from-layer="604" from-port="0" to-layer="605" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="605" to-port="2"/>
<edge from-layer="605" from-port="0" to-layer="606" to-port="1"/>
<edge from-layer="273" from-port="0" to-layer="606" to-port="2"/>
<edge from-layer="606" from-port="0" to-layer="607" to-port="1"/>
<edge from-layer="607" from-port="0" to-layer="608" to-port="1"/>
<edge from-layer="62" from-port="0" to-layer="608" to-port="2"/>
<edge from-layer="603" from-port="0" to-layer="609" to-port="1"/>
<edge from-layer="608" from-port="0" to-layer="609" to-port="2"/>
<edge from-layer="610" from-port="0" to-layer="611" to-port="1"/>
<edge from-layer="611" from-port="0" to-layer="612" to-port="1"/>
<edge from-layer="111" from-port="0" to-layer="612" to-port="2"/>
<edge from-layer="609" from-port="0" to-layer="613" to-port="1"/>
<edge from-layer="612" from-port="0" to-layer="613" to-port="2"/>
<edge from-layer="614" from-port="0" to-layer="615" to-port="1"/>
<edge from-layer="615" from-port="0" to-layer="616" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="616" to-port="2"/>
<edge from-layer="613" from-port="0" to-layer="617" to-port="1"/>
<edge from-layer="616" from-port="0" to-layer="617" to-port="2"/>
<edge from-layer="617" from-port="0" to-layer="618" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="618" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="618" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="618" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="618" to-port="5"/>
<edge from-layer="619" from-port="0" to-layer="620" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="620" to-port="2"/>
<edge from-layer="620" from-port="0" to-layer="621" to-port="1"/>
<edge from-layer="289" from-port="0" to-layer="621" to-port="2"/>
<edge from-layer="621" from-port="0" to-layer="622" to-port="1"/>
<edge from-layer="622" from-port="0" to-layer="623" to-port="1"/>
<edge from-layer="67" from-port="0" to-layer="623" to-port="2"/>
<edge from-layer="618" from-port="0" to-layer="624" to-port="1"/>
<edge from-layer="623" from-port="0" to-layer="624" to-port="2"/>
<edge from-layer="625" from-port="0" to-layer="626" to-port="1"/>
<edge from-layer="626" from-port="0" to-layer="627" to-port="1"/>
<edge from-layer="96" from-port="0" to-layer="627" to-port="2"/>
<edge from-layer="624" from-port="0" to-layer="628" to-port="1"/>
<edge from-layer="627" from-port="0" to-layer="628" to-port="2"/>
<edge from-layer="588" from-port="0" to-layer="629" to-port="1"/>
<edge from-layer="628" from-port="0" to-layer="629" to-port="2"/>
<edge from-layer="629" from-port="0" to-layer="630" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="630" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="630" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="630" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="630" to-port="5"/>
<edge from-layer="631" from-port="0" to-layer="632" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="632" to-port="2"/>
<edge from-layer="632" from-port="0" to-layer="633" to-port="1"/>
<edge from-layer="289" from-port="0" to-layer="633" to-port="2"/>
<edge from-layer="633" from-port="0" to-layer="634" to-port="1"/>
<edge from-layer="634" from-port="0" to-layer="635" to-port="1"/>
<edge from-layer="111" from-port="0" to-layer="635" to-port="2"/>
<edge from-layer="630" from-port="0" to-layer="636" to-port="1"/>
<edge from-layer="635" from-port="0" to-layer="636" to-port="2"/>
<edge from-layer="637" from-port="0" to-layer="638" to-port="1"/>
<edge from-layer="638" from-port="0" to-layer="639" to-port="1"/>
<edge from-layer="181" from-port="0" to-layer="639" to-port="2"/>
<edge from-layer="636" from-port="0" to-layer="640" to-port="1"/>
<edge from-layer="639" from-port="0" to-layer="640" to-port="2"/>
<edge from-layer="641" from-port="0" to-layer="642" to-port="1"/>
<edge from-layer="642" from-port="0" to-layer="643" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="643" to-port="2"/>
<edge from-layer="640" from-port="0" to-layer="644" to-port="1"/>
<edge from-layer="643" from-port="0" to-layer="644" to-port="2"/>
<edge from-layer="645" from-port="0" to-layer="646" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="646" to-port="2"/>
<edge from-layer="646" from-port="0" to-layer="647" to-port="1"/>
<edge from-layer="273" from-port="0" to-layer="647" to-port="2"/>
<edge from-layer="647" from-port="0" to-layer="648" to-port="1"/>
<edge from-layer="648" from-port="0" to-layer="649" to-port="1"/>
<edge from-layer="62" from-port="0" to-layer="649" to-port="2"/>
<edge from-layer="644" from-port="0" to-layer="650" to-port="1"/>
<edge from-layer="649" from-port="0" to-layer="650" to-port="2"/>
<edge from-layer="651" from-port="0" to-layer="652" to-port="1"/>
<edge from-layer="652" from-port="0" to-layer="653" to-port="1"/>
<edge from-layer="111" from-port="0" to-layer="653" to-port="2"/>
<edge from-layer="650" from-port="0" to-layer="654" to-port="1"/>
<edge from-layer="653" from-port="0" to-layer="654" to-port="2"/>
<edge from-layer="655" from-port="0" to-layer="656" to-port="1"/>
<edge from-layer="656" from-port="0" to-layer="657" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="657" to-port="2"/>
<edge from-layer="654" from-port="0" to-layer="658" to-port="1"/>
<edge from-layer="657" from-port="0" to-layer="658" to-port="2"/>
<edge from-layer="658" from-port="0" to-layer="659" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="659" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="659" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="659" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="659" to-port="5"/>
<edge from-layer="660" from-port="0" to-layer="661" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="661" to-port="2"/>
<edge from-layer="661" from-port="0" to-layer="662" to-port="1"/>
<edge from-layer="289" from-port="0" to-layer="662" to-port="2"/>
<edge from-layer="662" from-port="0" to-layer="663" to-port="1"/>
<edge from-layer="663" from-port="0" to-layer="664" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="664" to-port="2"/>
<edge from-layer="659" from-port="0" to-layer="665" to-port="1"/>
<edge from-layer="664" from-port="0" to-layer="665" to-port="2"/>
<edge from-layer="666" from-port="0" to-layer="667" to-port="1"/>
<edge from-layer="667" from-port="0" to-layer="668" to-port="1"/>
<edge from-layer="15" from-port="0" to-layer="668" to-port="2"/>
<edge from-layer="665" from-port="0" to-layer="669" to-port="1"/>
<edge from-layer="668" from-port="0" to-layer="669" to-port="2"/>
<edge from-layer="629" from-port="0" to-layer="670" to-port="1"/>
<edge from-layer="669" from-port="0" to-layer="670" to-port="2"/>
<edge from-layer="670" from-port="0" to-layer="671" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="671" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="671" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="671" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="671" to-port="5"/>
<edge from-layer="672" from-port="0" to-layer="673" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="673" to-port="2"/>
<edge from-layer="673" from-port="0" to-layer="674" to-port="1"/>
<edge from-layer="548" from-port="0" to-layer="674" to-port="2"/>
<edge from-layer="674" from-port="0" to-layer="675" to-port="1"/>
<edge from-layer="675" from-port="0" to-layer="676" to-port="1"/>
<edge from-layer="111" from-port="0" to-layer="676" to-port="2"/>
<edge from-layer="671" from-port="0" to-layer="677" to-port="1"/>
<edge from-layer="676" from-port="0" to-layer="677" to-port="2"/>
<edge from-layer="678" from-port="0" to-layer="679" to-port="1"/>
<edge from-layer="679" from-port="0" to-layer="680" to-port="1"/>
<edge from-layer="181" from-port="0" to-layer="680" to-port="2"/>
<edge from-layer="677" from-port="0" to-layer="681" to-port="1"/>
<edge from-layer="680" from-port="0" to-layer="681" to-port="2"/>
<edge from-layer="682" from-port="0" to-layer="683" to-port="1"/>
<edge from-layer="683" from-port="0" to-layer="684" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="684" to-port="2"/>
<edge from-layer="681" from-port="0" to-layer="685" to-port="1"/>
<edge from-layer="684" from-port="0" to-layer="685" to-port="2"/>
<edge from-layer="685" from-port="0" to-layer="686" to-port="1"/>
<edge from-layer="1" from-port="0" to-layer="686" to-port="2"/>
<edge from-layer="2" from-port="0" to-layer="686" to-port="3"/>
<edge from-layer="1" from-port="0" to-layer="686" to-port="4"/>
<edge from-layer="2" from-port="0" to-layer="686" to-port="5"/>
<edge from-layer="687" from-port="0" to-layer="688" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="688" to-port="2"/>
<edge from-layer="688" from-port="0" to-layer="690" to-port="1"/>
<edge from-layer="689" from-port="0" to-layer="690" to-port="2"/>
<edge from-layer="690" from-port="0" to-layer="691" to-port="1"/>
<edge from-layer="691" from-port="0" to-layer="692" to-port="1"/>
<edge from-layer="32" from-port="0" to-layer="692" to-port="2"/>
<edge from-layer="686" from-port="0" to-layer="693" to-port="1"/>
<edge from-layer="692" from-port="0" to-layer="693" to-port="2"/>
<edge from-layer="694" from-port="0" to-layer="695" to-port="1"/>
<edge from-layer="695" from-port="0" to-layer="696" to-port="1"/>
<edge from-layer="96" from-port="0" to-layer="696" to-port="2"/>
<edge from-layer="693" from-port="0" to-layer="697" to-port="1"/>
<edge from-layer="696" from-port="0" to-layer="697" to-port="2"/>
<edge from-layer="698" from-port="0" to-layer="699" to-port="1"/>
<edge from-layer="699" from-port="0" to-layer="700" to-port="1"/>
<edge from-layer="10" from-port="0" to-layer="700" to-port="2"/>
<edge from-layer="697" from-port="0" to-layer="701" to-port="1"/>
<edge from-layer="700" from-port="0" to-layer="701" to-port="2"/>
<edge from-layer="701" from-port="0" to-layer="703" to-port="1"/>
<edge from-layer="702" from-port="0" to-layer="703" to-port="2"/>
<edge from-layer="703" from-port="0" to-layer="704" to-port="1"/>
<edge from-layer="74" from-port="0" to-layer="704" to-port="2"/>
<edge from-layer="75" from-port="0" to-layer="704" to-port="3"/>
<edge from-layer="74" from-port="0" to-layer="704" to-port="4"/>
<edge from-layer="75" from-port="0" to-layer="704" to-port="5"/>
<edge from-layer="705" from-port="0" to-layer="706" to-port="1"/>
<edge from-layer="5" from-port="0" to-layer="706" to-port="2"/>
<edge from-layer="706" from-port="0" to-layer="708" to-port="1"/>
<edge from-layer="707" from-port="0" to-layer="708" to-port="2"/>
<edge from-layer="708" from-port="0" to-layer="709" to-port="1"/>
<edge from-layer="709" from-port="0" to-layer="710" to-port="1"/>
<edge from-layer="51" from-port="0" to-layer="710" to-port="2"/>
<edge from-layer="704" from-port="0" to-layer="711" to-port="1"/>
<edge from-layer="710" from-port="0" to-layer="711" to-port="2"/>
<edge from-layer="712" from-port="0" to-layer="713" to-port="1"/>
<edge from-layer="713" from-port="0" to-layer="714" to-port="1"/>
<edge from-layer="430" from-port="0" to-layer="714" to-port="2"/>
<edge from-layer="711" from-port="0" to-layer="715" to-port="1"/>
<edge from-layer="714" from-port="0" to-layer="715" to-port="2"/>
<edge from-layer="715" from-port="0" to-layer="716" to-port="1"/>
</edges>
</net>
