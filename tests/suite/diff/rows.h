#define ROW(name, number) names[spv::Op##name] = #name;
