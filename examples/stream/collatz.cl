// Each number becomes the count of Collatz steps that take it to 1.
kernel void count_steps(global uint *numbers) {
	ulong n = numbers[get_global_id(0)];
	uint steps = 0;
	for (; n > 1; steps++)
		n = n % 2 ? 3 * n + 1 : n / 2;
	numbers[get_global_id(0)] = steps;
}
