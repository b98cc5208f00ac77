// What the OpenCL headers take from those of Direct3D and VA-API.
#pragma once

typedef unsigned UINT;
typedef void *HANDLE;
typedef unsigned D3DFORMAT;
typedef unsigned DXGI_FORMAT;
typedef struct IDirect3DSurface9 IDirect3DSurface9;
typedef struct ID3D10Buffer ID3D10Buffer;
typedef struct ID3D10Texture2D ID3D10Texture2D;
typedef struct ID3D10Texture3D ID3D10Texture3D;
typedef struct ID3D11Buffer ID3D11Buffer;
typedef struct ID3D11Texture2D ID3D11Texture2D;
typedef struct ID3D11Texture3D ID3D11Texture3D;

typedef unsigned VASurfaceID;
typedef struct {
	unsigned members[12];
} VAImageFormat;
