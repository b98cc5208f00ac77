// Times two device queries in C and through opencl.hpp, as rows of a table.
#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

template <class Work> static void row(const char *title, Work work) {
  const int rounds = 21, calls = 200000;
  std::vector<double> times;
  for (int round = 0; round < rounds; round++) {
    auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls; i++) work();
    times.push_back(std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() / calls);
  }
  std::sort(times.begin(), times.end());
  std::printf("| %s | %.0f ns |  |  |  |\n", title, times[rounds / 2]);
}

int main() {
  cl::Device device = cl::Device::getDefault();
  if (!device()) return 1;
  volatile size_t sink;
  row("C: scalar query", [&] {
    cl_uint units;
    clGetDeviceInfo(device(), CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, nullptr);
    sink = units;
  });
  row("C: string query", [&] {
    char name[256];
    clGetDeviceInfo(device(), CL_DEVICE_NAME, sizeof name, name, nullptr);
    sink = name[0];
  });
  row("opencl.hpp: scalar query", [&] { sink = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(); });
  row("opencl.hpp: string query", [&] { sink = device.getInfo<CL_DEVICE_NAME>().size(); });
}
