// Launches the kernel many as ../launch.go does, through opencl.hpp's KernelFunctor, on the device whose
// name is the argument. It prints that name, and then the nanoseconds that a launch takes.
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>

static cl::Device find_device(const std::string &name) {
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  for (auto &platform : platforms) {
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    for (auto &device : devices) {
      if (device.getInfo<CL_DEVICE_NAME>() == name) return device;
    }
  }
  throw std::runtime_error("no device is named " + name);
}

int main(int argc, char **argv) {
  const int turns = 25, repeats = 200;
  if (argc != 2) return 2;
  cl::Device device = find_device(argv[1]);
  cl::Context context(device);
  cl::CommandQueue queue(context, device);
  std::ifstream source("internal/bench/steps.cl");
  cl::Program program(context, std::string(std::istreambuf_iterator<char>(source), {}));
  program.build("-cl-std=CL1.2");

  // References and a single EnqueueArgs spare the functor a retain and a release of each object.
  using B = const cl::Buffer &;
  cl::KernelFunctor<B, B, B, B, B, B, B, B, int, int, int, int, int, float, float, float, float, cl_float4, cl_float4, int> many(program, "many");
  const cl::EnqueueArgs one(queue, cl::NDRange(1));
  cl::Buffer b[8];
  for (auto &buffer : b) buffer = cl::Buffer(context, CL_MEM_READ_WRITE, sizeof(cl_int));

  std::vector<std::chrono::nanoseconds> times;
  for (int turn = 0; turn < turns; turn++) {
    cl_int result = 0;
    for (int i : {0, 1}) queue.enqueueWriteBuffer(b[i], CL_TRUE, 0, sizeof result, &result);
    auto start = std::chrono::steady_clock::now();
    for (int step = 1; step <= repeats; step++) many(one, b[0], b[1], b[2], b[3], b[4], b[5], b[6], b[7], 1, 2, 3, 4, 5, 1, 2, 3, 4, {}, {}, step);
    queue.finish();
    times.push_back(std::chrono::steady_clock::now() - start);
    queue.enqueueReadBuffer(b[0], CL_TRUE, 0, sizeof result, &result);
    if (result != repeats) throw std::runtime_error("the launches gave a wrong result");
  }
  std::sort(times.begin(), times.end());
  std::cout << argv[1] << '\n' << times[turns / 2].count() / repeats << '\n';
}
