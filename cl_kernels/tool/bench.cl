// What `clfold bench` needs besides the layers.

kernel void empty(void) {}

// The streaming read that sets the limit. The store keeps the loads alive, and all but never happens.
kernel void stream(global const uint4 *data, global uint *sink)
{
    const size_t group = get_local_size(0);
    data += get_group_id(0) * group * 4 + get_local_id(0);
    const uint4 mixed = data[0] ^ data[group] ^ data[2 * group] ^ data[3 * group];
    if ((mixed.x ^ mixed.y ^ mixed.z ^ mixed.w) == 0x9e3779b9)
        *sink = 1;
}

// As Pattern::bits() on the host.
kernel void fill(global uchar *data, ulong count, uint size, ulong seed, ulong base, ulong span, ulong sign)
{
    const ulong index = get_global_id(0);
    if (index >= count)
        return;
    ulong hash = (index + seed) * 0x9e3779b97f4a7c15;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93;
    hash ^= hash >> 32;
    const ulong bits = (base + ((hash >> 8) & (span - 1))) | ((hash & 0xff) < 96 ? sign : 0);
    for (uint byte = 0; byte < size; ++byte)
        data[index * size + byte] = bits >> 8 * byte;
}
